"""What the page can ask for. Each request is JSON, posted to /api/NAME, and is only ever data."""

import secrets
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import Any, Literal

from pydantic import BaseModel, Field, ValidationError
from pydantic_core import to_json
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from fourfold.support.errors import FourfoldError, InputError
from fourfold.teaching.server.form import scenario_form
from fourfold.teaching.server.guard import Guard
from fourfold.teaching.server.library import Library
from fourfold.teaching.server.session import Json, Session

MOST_RUNS = 16  # beyond this, the one that has been idle longest is dropped
STATIC = Path(__file__).with_name("static")


class Ask(BaseModel):
    """A request's fields. Each kind of request reads those that it needs."""

    scenario: str = ""
    changes: list[str] = Field([], max_length=1000)  # KEY=VALUE, as --set takes them
    run: str = ""
    whole_cycle: bool = False
    until: float = 1.0
    message: Literal["problems", "trace", "feedback", "lesson"] = "problems"
    which: int | None = None
    stage: int | None = None
    moves: list[str] = Field([], max_length=10_000)
    advise: bool = False


class Classroom:
    """The open runs of every tab. Its methods run in worker threads."""

    def __init__(self, library: Library, threads: int | None = None) -> None:
        self.library, self.threads = library, threads
        self.sessions, self._lock = OrderedDict[str, Session](), Lock()

    def scenarios(self, ask: Ask) -> Json:
        own, shipped = self.library.own(), self.library.shipped()
        first = [offer.name for offer in self.library.registry.scenarios[:1]]  # the page opens on it
        return {"own": list(own), "shipped": list(shipped), "first": first}

    def form(self, ask: Ask) -> Json:
        node = self.library.read(ask.scenario, ask.changes)
        form: Json = {"fields": scenario_form(node, self.library.registry)}
        try:
            return form | {"yaml": self.library.build(node).to_yaml()}
        except InputError as error:
            return form | {"fault": str(error)}

    def open(self, ask: Ask) -> Json:
        session = Session(self.library.build(self.library.read(ask.scenario, ask.changes)), self.threads)
        key = secrets.token_urlsafe()
        with self._lock:
            self.sessions[key] = session
            if len(self.sessions) > MOST_RUNS:
                self.sessions.popitem(last=False)
        return {"id": key, **session.about(), "state": session.state()}

    def close(self, ask: Ask) -> Json:
        with self._lock:
            self.sessions.pop(ask.run, None)
        return {}

    def step(self, ask: Ask) -> Json:
        with self._session(ask) as session:
            session.step(ask.whole_cycle)
            return session.state()

    def train(self, ask: Ask) -> Json:
        with self._session(ask) as session:
            session.train(ask.until)
            return session.state()

    def inspect(self, ask: Ask) -> Json:
        with self._session(ask) as session:
            return session.inspect(ask.message, ask.which)

    def learned(self, ask: Ask) -> Json:
        with self._session(ask) as session:
            return session.learned()

    def play(self, ask: Ask) -> Json:
        with self._session(ask) as session:
            return session.play(ask.stage, ask.moves, ask.advise)

    @contextmanager
    def _session(self, ask: Ask) -> Iterator[Session]:
        with self._lock:
            if ask.run not in self.sessions:
                raise InputError("the server no longer has this run", "Press Reset.")
            self.sessions.move_to_end(ask.run)
            session = self.sessions[ask.run]
        with session.lock:
            yield session


def build_app(room: Classroom, port: int) -> Guard:
    """The page and its requests, under a random token and behind the guard."""
    asks = (room.scenarios, room.form, room.open, room.close)
    routes = [_route(ask) for ask in (*asks, room.step, room.train, room.inspect, room.learned, room.play)]
    page = StaticFiles(directory=STATIC, html=True, packages=[("fourfold.display", "templates")])
    token = secrets.token_hex(16)
    site = Mount(f"/{token}", routes=[*routes, Mount("/", page)])
    return Guard(Starlette(routes=[site], exception_handlers={500: _crashed}), port, token)


def _route(answer: Callable[[Ask], Json]) -> Route:
    async def endpoint(request: Request) -> Response:
        try:
            return _json(await run_in_threadpool(answer, Ask.model_validate_json(await request.body())))
        except FourfoldError as error:
            return _json({"error": str(error)}, 422)
        except ValidationError as error:
            return _json({"error": f"this request is malformed: {error.errors()[0]['msg']}"}, 400)

    return Route(f"/api/{answer.__name__}", endpoint, methods=["POST"])


def _crashed(request: Request, error: Exception) -> Response:
    return _json({"error": f"{type(error).__name__}: {error}. The server's terminal has the details."}, 500)


def _json(content: Any, status: int = 200) -> Response:
    return Response(to_json(content, inf_nan_mode="null"), status, media_type="application/json")
