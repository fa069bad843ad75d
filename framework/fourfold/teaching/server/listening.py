"""Starting the server, on this computer's loopback address and no other."""

import mimetypes
import socket
import sys
import webbrowser
from pathlib import Path
from threading import Thread

import uvicorn

from fourfold.display.terminal import say
from fourfold.plugins.registry import Registry
from fourfold.support.errors import InputError
from fourfold.teaching.server.app import Classroom, build_app
from fourfold.teaching.server.guard import LOOPBACK
from fourfold.teaching.server.library import Library

SWITCH_INTERVAL = 0.0002  # seconds between Python's thread switches, so that a run cannot hold up another tab


def listen(registry: Registry, folder: Path, port: int, *, browser: bool, threads: int | None = None) -> None:
    """Serve the page until Ctrl-C."""
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise InputError(f"cannot listen on port {port}: {error.strerror}", "Give another --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    port = listener.getsockname()[1]
    origin = f"http://{LOOPBACK}:{port}"
    sys.setswitchinterval(SWITCH_INTERVAL)
    mimetypes.add_type("text/javascript", ".js")  # Windows may have it as plain text, which browsers refuse
    app = build_app(Classroom(Library(registry, folder), threads), port)
    settings = uvicorn.Config(
        app, log_level="warning", lifespan="off", ws="none", proxy_headers=False, timeout_graceful_shutdown=1
    )
    say(f"Fourfold is at {origin}/{app.token}/ (Ctrl-C stops it)")
    if browser and sys.stdout.isatty():
        Thread(target=webbrowser.open, args=[origin + app.one_time_path()], daemon=True).start()
    uvicorn.Server(settings).run([listener])
