"""Only the page at the address that `serve` printed may talk to the server."""

import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = "127.0.0.1"
LARGEST_REQUEST = 2**20  # bytes
RESPONSE_HEADERS = {
    # No script but the page's own files runs, even from a plugin's drawing, and nothing else is fetched.
    "content-security-policy": "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; object-src 'none'",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "cache-control": "no-cache",
}


class Guard:
    """Refuses a request without the token, with a foreign Host or Origin, or of too great a size.

    The token is the first part of every path. A cookie would also be sent to other servers on this computer.
    """

    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self.app, self.token = app, token
        self.tickets = set[str]()
        self.hosts = {f"{name}:{port}".removesuffix(":80") for name in (LOOPBACK, "localhost")}

    def one_time_path(self) -> str:
        """A path that leads to the page once. Other accounts can read a browser's command line."""
        self.tickets.add(path := f"/{secrets.token_hex(16)}")
        return path

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(RESPONSE_HEADERS)
            await send(message)

        answer = self._intercept(scope["method"], scope["path"], Headers(scope=scope))
        await (answer or self.app)(scope, receive, send_with_headers)

    def _intercept(self, method: str, path: str, headers: Headers) -> Response | None:
        """The guard's own answer, or None to let the request through."""
        host = headers.get("host", "").lower()
        if host not in self.hosts:
            return PlainTextResponse("This server answers only to its own address on this computer.", 403)
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return PlainTextResponse("This server answers only to its own page.", 403)
        if path in self.tickets:
            self.tickets.remove(path)
            return RedirectResponse(f"/{self.token}/")
        if not secrets.compare_digest(path[1:].partition("/")[0].encode(), self.token.encode()):
            return PlainTextResponse("Open the whole address that `fourfold serve` printed this time.", 403)
        if method == "POST" and headers.get("content-type", "").partition(";")[0] != "application/json":
            return PlainTextResponse("Send JSON.", 415)  # which another site's form cannot
        if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > LARGEST_REQUEST:
            return PlainTextResponse(f"State the request's length, at most {LARGEST_REQUEST:,} bytes.", 413)
        return None
