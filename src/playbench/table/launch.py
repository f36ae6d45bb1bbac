"""Starts a server, and opens a browser at the lobby, a new match or a recorded game."""

import asyncio
import contextlib
import gc
import logging
import socket
import sys
import threading
import webbrowser
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import uvicorn

from playbench.engine.loading.variant import Variant
from playbench.engine.model.frozen import plain
from playbench.store.database import data_folder
from playbench.store.matches import Seat, Step
from playbench.table import app
from playbench.table.addresses import Address, listen
from playbench.table.limits import Limits
from playbench.table.registry import STOPPED, Registry, keys_to, seats_for
from playbench.table.requests import Sitter

# Makes what the browser opens at, and returns the page's path and the tokens that it needs.
Opening = Callable[[Registry], Awaitable[tuple[str, list[str]]]]


@dataclass(frozen=True)
class Hosting:
    host: str = "127.0.0.1"
    port: int | None = None
    data: Path | None = None
    public_url: str | None = None
    browser: bool = False
    limits: Limits = field(default_factory=Limits)


async def _lobby(registry: Registry) -> tuple[str, list[str]]:
    return "/", []


def _allow_many_files() -> None:
    """Each browser is an open file, and macOS allows only 256 unless asked."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_000 if hard == resource.RLIM_INFINITY else min(hard, 10_000)
        if 0 <= soft < wanted:
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _welcome(address: Address, link: str, folder: Path) -> None:
    friends = "Only this computer can reach it. Add --host 0.0.0.0 to let in your network."
    print(f"The table is at {address.own}")
    print(f"Friends can join at {address.shared}" if address.shared else friends)
    print(f"Your own link, as the host, which also opens the reviews:\n  {link}")
    print(f"Matches and reviews are kept in {folder}. Press Ctrl-C to stop.", flush=True)


async def _serve(games: Sequence[str], hosting: Hosting, opening: Opening) -> None:
    limits, folder = hosting.limits, data_folder(hosting.data)
    with listen(hosting.host, hosting.port) as listener:
        if stuck := getattr(socket, "TCP_USER_TIMEOUT", None):
            # Otherwise a connection that is never read stays open with its unsent bytes.
            listener.setsockopt(socket.IPPROTO_TCP, stuck, int(limits.sending_seconds + 30) * 1000)
        address = Address.of(listener, hosting.host, hosting.public_url)
        registry = await Registry.start(games, folder, address, limits)
        try:
            path, tokens = await opening(registry)
            # What follows # never leaves the browser in a request, so no log can hold it.
            link = f"{address.own}{path}#{'&'.join([f'host={registry.house.host_token}', *tokens])}"
            config = uvicorn.Config(
                app.build(registry),
                lifespan="off",
                log_level="warning",
                access_log=False,
                server_header=False,
                ws_max_size=limits.message_bytes,
                ws_per_message_deflate=False,
                timeout_graceful_shutdown=2,
            )
            config.load()
            gc.freeze()  # or each full collection would hold every table while it read the modules
            _welcome(address, link, folder)
            if hosting.browser:  # a browser in the terminal would not return
                threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
            await uvicorn.Server(config).serve([listener])
        finally:
            with contextlib.suppress(asyncio.CancelledError):
                await asyncio.sleep(0)  # uvicorn passes Ctrl-C on, and it must not cut this short
            await registry.close()


def serve(games: Sequence[str], hosting: Hosting, opening: Opening = _lobby) -> None:
    """Serve the library and these games until Ctrl-C."""
    log = logging.getLogger("playbench.table")
    log.handlers, log.propagate = [logging.StreamHandler()], False
    log.setLevel(logging.INFO)
    _allow_many_files()
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(_serve(games, hosting, opening))


def play(variant: Variant, sitters: Sequence[Sitter], hosting: Hosting) -> None:
    async def opening(registry: Registry) -> tuple[str, list[str]]:
        seats, options = seats_for(sitters), plain(variant.changed)
        saved = await registry.create(variant.rules.file, variant.version, options, seats)
        return f"/match/{saved.id}", keys_to(saved)["tokens"]

    serve([str(variant.rules.file)], hosting, opening)


def open_replay(
    variant: Variant, seed: int, answers: Sequence[int], hosting: Hosting | None = None
) -> None:
    """Open a recorded game to step through and take over. It may end in a crash, or not at all."""

    async def opening(registry: Registry) -> tuple[str, list[str]]:
        seats = tuple(Seat(f"Seat {seat + 1}", "auto") for seat in range(variant.players))
        record = Step(list(answers), {}, [])
        setting = (variant.rules.file, variant.version, plain(variant.changed), seats, record)
        saved = await registry.create(*setting, seed=seed, origin="example", result=STOPPED)
        return f"/match/{saved.id}", []

    serve([str(variant.rules.file)], hosting or Hosting(browser=True), opening)
