"""A language model behind an OpenAI-compatible server, whose address and key only the environment gives."""

import json
import os
import re
import time
from typing import Any

from fourfold import RunError, Unavailable, remark
from fourfold_deep.language.calls import NOTHING_LOST, Calls

URL, KEY = "FOURFOLD_MODEL_URL", "FOURFOLD_MODEL_KEY"
PAUSES = (1, 2, 4, 8, 16)  # seconds, before each new attempt
LONGEST_PAUSE = 120  # that a server may ask for
LARGEST_REPLY = 2**20  # bytes
SHORTEST_KEY = 6


class Busy(Exception):
    """A failure that may pass."""

    def __init__(self, cause: str, pause: float = 0) -> None:
        super().__init__(cause)
        self.pause = pause


def address() -> str:
    """Where questions are sent."""
    url = os.environ.get(URL, "").strip()
    if not re.fullmatch(r"https?://[^\s/?#]+[^\s#]*", url):
        remedy = f"Set {URL} to one such as http://127.0.0.1:8000/v1, and {KEY} if it needs a key."
        raise Unavailable("the environment gives no address of a model's server", remedy)
    base, mark, query = url.partition("?")
    return f"{base.rstrip('/').removesuffix('/chat/completions')}/chat/completions{mark}{query}"


def ask_server(request: dict[str, Any], timeout: float, calls: Calls) -> str:
    """The server's reply. After a failure that may pass, it waits and tries again."""
    pauses = list(PAUSES)
    while True:
        calls.count()
        try:
            return _reply(*_post(request, timeout))
        except Busy as busy:
            if not pauses or busy.pause > LONGEST_PAUSE:
                raise RunError(f"the model's server {busy}. {NOTHING_LOST}") from None
            pause = max(pauses.pop(0), busy.pause)
            remark(f"The model's server {busy}. Trying again in {pause:g} s.")
        time.sleep(pause)


def _post(request: dict[str, Any], timeout: float) -> tuple[int, str, bytes]:
    """The response's status, Retry-After and content. No library's message is kept: it may quote the key."""
    import requests

    def authorise(outgoing: Any) -> Any:
        outgoing.headers["Authorization"] = f"Bearer {_key()}"
        return outgoing

    content, deadline = bytearray(), time.monotonic() + timeout
    how: dict[str, Any] = {"timeout": timeout, "stream": True, "allow_redirects": False}
    try:
        with requests.post(address(), json=request, auth=authorise if _key() else None, **how) as response:
            for byte in response.iter_content(1):  # so that a trickle cannot outlast the deadline
                content += byte
                if time.monotonic() > deadline:
                    raise requests.Timeout
                if len(content) > LARGEST_REPLY:
                    raise RunError(f"the model's server sent over {LARGEST_REPLY:,} bytes. Check {URL}.")
            return response.status_code, response.headers.get("Retry-After", ""), bytes(content)
    except requests.RequestException as error:
        late = time.monotonic() >= deadline
        raise Busy(
            f"took over {timeout:g} s" if late else f"cannot be reached ({type(error).__name__})"
        ) from None


def _reply(status: int, retry_after: str, content: bytes) -> str:
    if status in (408, 429) or status >= 500:
        pause = float(retry_after) if re.fullmatch(r"[0-9]+(\.[0-9]+)?", retry_after) else 0
        raise Busy("limits the rate of calls" if status == 429 else f"failed with status {status}", pause)
    if status in (401, 403):
        raise RunError(f"the model's server refused the key (status {status}). Check {KEY}. {NOTHING_LOST}")
    try:
        reply = json.loads(content)["choices"][0]["message"]["content"].strip()
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        reply = ""
    if status != 200 or not reply:
        sent = " ".join(_without_key(content.decode(errors="replace")).split())[:300]
        remedy = f"Check {URL}, and the options 'model' and 'max_tokens'. {NOTHING_LOST}"
        raise RunError(f"the model's server gave no answer (status {status}: {sent}). {remedy}")
    return _without_key(reply)


def _key() -> str:
    if not re.fullmatch("[!-~]*", key := os.environ.get(KEY, "").strip()):
        raise Unavailable(f"{KEY} holds a space or another character that no key has", "Set it again.")
    return key


def _without_key(text: str) -> str:
    """A server may quote the key, as it is or escaped for JSON. One of a few letters is only a dummy."""
    key = _key()
    return re.sub(r"\\*".join(map(re.escape, key)), "[key]", text) if len(key) >= SHORTEST_KEY else text
