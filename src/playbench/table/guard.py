"""Checks every request's Host and Origin, and tells browsers to trust only our own files."""

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from playbench.table.addresses import Address

_POLICY = (
    "default-src 'self'; img-src 'self' data:; "
    "connect-src 'self' ws://{host} wss://{host}; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"no-cache"),
]


class Guard:
    def __init__(self, app: ASGIApp, address: Address) -> None:
        self._app, self._address = app, address

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        headers, refusal = Headers(scope=scope), None
        host = headers.get("host", "")
        if not self._address.knows_host(host):
            refusal = "This table does not answer to that name. Start it with --public-url."
        elif not self._address.knows_origin(headers.get("origin"), host):
            refusal = "This table takes requests only from its own pages."
        if refusal and scope["type"] == "websocket":
            return await send({"type": "websocket.close"})
        if refusal:
            return await PlainTextResponse(refusal, 403)(scope, receive, send)
        if scope["type"] == "websocket":
            return await self._app(scope, receive, send)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                policy = (b"content-security-policy", _POLICY.format(host=host).encode())
                message["headers"] = [*message.get("headers", []), *_HEADERS, policy]
            await send(message)

        return await self._app(scope, receive, send_guarded)
