"""A browser's connection to one table, from its greeting to its leaving."""

import asyncio
import contextlib
import json
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from playbench.engine.errors import InputError
from playbench.table import requests
from playbench.table.actions import ACTIONS, Actions
from playbench.table.guest import Guest
from playbench.table.limits import Allowance
from playbench.table.pacing import Pacer
from playbench.table.protocol import CANCELLED, Refused, encode
from playbench.table.registry import Busy, Registry
from playbench.table.table import log

GREETING_SECONDS = 20
MAX_EXCESS = 200  # more messages refused for their rate than taken: the browser is dropped


async def _receive(socket: WebSocket) -> dict[str, Any] | None:
    """The next message, or None if it is not a JSON object."""
    event = await socket.receive()
    if event["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    try:
        message = json.loads(event.get("text") or event.get("bytes") or "")
    except (ValueError, RecursionError):
        return None
    return message if isinstance(message, dict) else None


async def _admit(registry: Registry, socket: WebSocket, match: str) -> tuple[Pacer, Guest]:
    limits = registry.house.limits
    if registry.sockets > limits.sockets:
        raise Busy(f"This server is at its limit of {limits.sockets:,} browsers.")
    async with asyncio.timeout(GREETING_SECONDS):
        hello = requests.read(requests.Hello, await _receive(socket))
    guest, pacer = Guest(socket, hello.tokens, limits.sending_seconds), await registry.find(match)
    if pacer is None or not pacer.table.recognise(guest):
        raise Refused("This link does not open a match here. Ask for a new invitation.")
    if pacer.table.cancelled:
        raise Refused(CANCELLED)
    # Spectators cannot crowd a player out of their seat.
    alike = [each for each in pacer.table.guests if each.seats == guest.seats]
    if len(alike) >= limits.guests:
        raise Busy(f"This table is at its limit of {limits.guests} browsers.")
    registry.keep(pacer)
    return pacer, guest


async def _act(actions: Actions, message: dict[str, Any] | None) -> dict[str, Any]:
    kind = message.get("type") if message else None
    if not isinstance(kind, str) or kind not in ACTIONS:
        raise Refused(f"A message is a JSON object whose type is one of: {', '.join(ACTIONS)}.")
    method = ACTIONS[kind]
    request = requests.read(method.__annotations__["message"], message)
    if kind == "hold":  # a key cannot wait for the tick that is being played
        return await method(actions, request) or {}
    async with actions.table.lock:
        if actions.table.cancelled:
            raise Refused(CANCELLED)
        return await method(actions, request) or {}


async def _listen(actions: Actions, pacer: Pacer, socket: WebSocket) -> None:
    table, guest, rate = actions.table, actions.guest, actions.registry.house.limits.messages
    allowance, excess = Allowance(rate, 2 * rate), 0
    while excess < MAX_EXCESS:
        message = await _receive(socket)
        number = message.get("id") if message and type(message.get("id")) is int else None
        try:
            if not allowance.take():
                excess += 1
                raise Refused(f"That is over the limit of {rate} messages a second.")
            excess, reply = max(0, excess - 1), await _act(actions, message)
            if number is not None or (message and message["type"] != "hold"):
                guest.reply({"type": "done", "id": number, **reply})
        except InputError as refusal:
            guest.reply({"type": "refused", "id": number, "reason": str(refusal)})
        except Exception:
            log.exception("A fault at match %s", table.saved.id)
            reason = "This is a fault in Playbench. The host's terminal has the details."
            guest.reply({"type": "refused", "id": number, "reason": reason})
        pacer.nudge()
        await asyncio.sleep(0)  # a flood that is already buffered must not hold the loop


async def _stay(registry: Registry, socket: WebSocket, pacer: Pacer, guest: Guest) -> None:
    table, client = pacer.table, socket.client.host if socket.client else ""

    async def take_part() -> None:
        with contextlib.suppress(WebSocketDisconnect):
            registry.house.catalogue.look_soon(table.file)
            async with table.lock:
                with contextlib.suppress(Refused):
                    await table.welcome(guest)
            pacer.nudge()
            await _listen(Actions(registry, table, guest, client), pacer, socket)

    table.guests.append(guest)
    table.announce()
    listening, sending = asyncio.create_task(take_part()), asyncio.create_task(guest.send_all())
    try:
        while not (listening.done() or sending.done()) and (left := guest.patience_left) > 0:
            await asyncio.wait([listening, sending], timeout=left, return_when="FIRST_COMPLETED")
    finally:
        if guest in table.guests:
            table.guests.remove(guest)
        table.ready &= table.present
        table.announce()
        # With the lock held, no move of this guest's is between its worker and its commit.
        async with table.lock:
            listening.cancel()
            sending.cancel()
        for outcome in await asyncio.gather(listening, sending, return_exceptions=True):
            if isinstance(outcome, Exception):
                log.error("A fault at match %s", table.saved.id, exc_info=outcome)


async def attend(registry: Registry, socket: WebSocket, match: str) -> None:
    registry.sockets += 1
    try:
        with contextlib.suppress(WebSocketDisconnect, TimeoutError):
            await socket.accept()
            try:
                pacer, guest = await _admit(registry, socket, match)
            except Refused as refusal:
                farewell = {"type": "shut", "reason": str(refusal), "busy": type(refusal) is Busy}
                await socket.send_text(encode(farewell).decode())
                await socket.close()
            else:
                await _stay(registry, socket, pacer, guest)
    finally:
        registry.sockets -= 1
