"""Serves the preview of a designer's cards, to this computer alone."""

import contextlib
import threading
import time
import webbrowser
from collections.abc import Callable

import uvicorn
from fastapi import FastAPI, HTTPException, Response
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from playbench.engine.errors import InputError
from playbench.engine.words import counted
from playbench.printing.proofs import Proofs
from playbench.table.addresses import Address, listen
from playbench.table.app import STATIC
from playbench.table.guard import Guard

HOST = "127.0.0.1"
POLL = 0.25  # seconds between looks at the files
FETCH = 20  # seconds between downloads of a linked sheet


def build(proofs: Proofs, address: Address) -> Guard:
    app = FastAPI(openapi_url=None)

    @app.get("/")
    async def page() -> FileResponse:
        return FileResponse(STATIC / "preview.html")

    @app.get("/cards")
    async def cards(seen: int = -1) -> Response:
        now = proofs.page
        return Response(status_code=204) if now["edition"] == seen else JSONResponse(now)

    @app.get("/cards/{name}.png")
    async def image(name: str) -> Response:
        if (content := proofs.images.get(name)) is None:
            raise HTTPException(404, "There is no such card.")
        return Response(content, media_type="image/png")

    app.mount("/static", StaticFiles(directory=STATIC))
    return Guard(app, address)


def _follow(proofs: Proofs, fetch: Callable[[], object] | None) -> None:
    fetched = time.monotonic()
    while True:
        proofs.draw()
        cards = sum(card["count"] for deck in proofs.page["decks"] for card in deck["cards"])
        told = (
            f"Error: {error}"
            if (error := proofs.page["error"])
            else f"Drew {counted(cards, 'card')}."
        )
        print(f"{time.strftime('%H:%M:%S')} {told}", flush=True)
        while not proofs.changed():
            time.sleep(POLL)
            if fetch and time.monotonic() - fetched > FETCH:
                try:
                    fetch()
                except InputError as problem:
                    print(f"Warning: {problem}", flush=True)
                fetched = time.monotonic()
        time.sleep(POLL)  # a spreadsheet program saves in several steps


def serve(
    proofs: Proofs, port: int | None, browser: bool, fetch: Callable[[], object] | None
) -> None:
    """Until Ctrl-C. Rules and Typst run in this thread, and the server in another."""
    with listen(HOST, port) as listener, contextlib.suppress(KeyboardInterrupt):
        address = Address.of(listener, HOST)
        config = uvicorn.Config(
            build(proofs, address), lifespan="off", log_level="warning", timeout_graceful_shutdown=1
        )
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        print(f"The preview is at {address.own}")
        print(f"Save {proofs.file.name} to see the change. Press Ctrl-C to stop.", flush=True)
        if browser:
            threading.Thread(target=webbrowser.open, args=[address.own], daemon=True).start()
        try:
            _follow(proofs, fetch)
        finally:
            server.should_exit = True
            thread.join(3)
