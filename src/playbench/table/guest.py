"""One browser at a table."""

import asyncio
import contextlib
import time
from collections import deque
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from playbench.table.protocol import encode

MAX_REPLIES = 300  # unread, after which the browser is dropped


class Guest:
    """Sending never waits: a slow browser skips to the newest state, and a dead one is dropped."""

    def __init__(self, socket: WebSocket, tokens: list[str], patience: float) -> None:
        self.tokens = tokens
        self.seats: list[int] = []
        self.moved: list[int] = []  # seats that it had, which are now on another device
        self.viewer: int | None = None
        self.host = self.owner = self.invited = False
        self._socket, self._patience = socket, patience
        self._latest: dict[str, bytes] = {}
        self._shown: dict[str, bytes] = {}
        self._replies: deque[bytes] = deque()
        self._waiting = asyncio.Event()
        self._swamped = False
        self._sending_since: float | None = None

    def show(self, topic: str, message: bytes) -> None:
        """Replace what is unsent on this topic. A repeat is not sent: it would say 'look now'."""
        if self._shown.get(topic) != message:
            self._latest.pop(topic, None)
            self._shown[topic] = self._latest[topic] = message
            self._waiting.set()

    def forget(self, topic: str) -> None:
        self._shown.pop(topic, None)

    def reply(self, message: dict[str, Any]) -> None:
        if len(self._replies) < MAX_REPLIES:
            self._replies.append(encode(message))
        else:
            self._swamped = True
        self._waiting.set()

    @property
    def patience_left(self) -> float:
        """Seconds until the browser counts as not reading. It spares a timer for each send."""
        since = self._sending_since
        return self._patience - (0 if since is None else time.monotonic() - since)

    async def send_all(self) -> None:
        """Returns when the browser has gone, or has left too many replies unread."""
        with contextlib.suppress(WebSocketDisconnect, RuntimeError, OSError):
            while not self._swamped:
                await self._waiting.wait()
                self._waiting.clear()
                self._sending_since = time.monotonic()
                while self._latest or self._replies:
                    await self._socket.send_text(self._next().decode())
                self._sending_since = None

    def _next(self) -> bytes:
        if "room" in self._latest:  # which a page needs before it can show anything else
            return self._latest.pop("room")
        if self._latest:
            return self._latest.pop(next(iter(self._latest)))
        return self._replies.popleft()
