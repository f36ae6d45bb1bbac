"""The server's routes."""

import asyncio
import mimetypes
import sqlite3
from pathlib import Path
from typing import Any

from fastapi import FastAPI, HTTPException, Request, Response, WebSocket
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.requests import ClientDisconnect

from playbench import drawing
from playbench.engine.errors import InputError
from playbench.store import matches, reviews
from playbench.table import pictures, requests, room
from playbench.table.guard import Guard
from playbench.table.protocol import TRIAL_FAILED
from playbench.table.registry import Busy, Registry, keys_to, seats_for
from playbench.table.rulebooks import as_html, text_beside
from playbench.table.sockets import attend
from playbench.table.table import same_token

STATIC = Path(__file__).with_name("static")
RECENT = 200

# Windows takes types from its registry, where scripts are often plain text.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


def _refusal(request: Request, error: Exception) -> JSONResponse:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code)
    if isinstance(error, sqlite3.Error):
        return JSONResponse({"error": f"The database failed: {error}."}, 503)
    return JSONResponse({"error": str(error)}, 429 if isinstance(error, Busy) else 400)


def _add_pages(app: FastAPI) -> None:
    @app.get("/")
    async def lobby() -> FileResponse:
        return FileResponse(STATIC / "lobby.html")

    @app.get("/match/{match}")
    async def table(match: str) -> FileResponse:
        return FileResponse(STATIC / "match.html")

    @app.get("/reviews")
    async def review_page() -> FileResponse:
        return FileResponse(STATIC / "reviews.html")

    app.mount("/static", StaticFiles(directory=STATIC))
    app.mount("/drawing", StaticFiles(directory=drawing.STATIC))


async def _body(
    registry: Registry, request: Request, shape: type[requests.Shape]
) -> requests.Shape:
    registry.charge(request.client.host if request.client else "")
    body, most = b"", registry.house.limits.message_bytes
    async for chunk in request.stream():
        if len(body := body + chunk) > most:
            raise HTTPException(413, f"That is over the limit of {most:,} bytes.")
    return requests.read(shape, body)


def _is_host(registry: Registry, request: Request) -> bool:
    token = request.headers.get("authorization", "").removeprefix("Bearer ")
    return token.isascii() and same_token(registry.house.host_token, [token])


def _needs_host(registry: Registry, request: Request) -> None:
    if not _is_host(registry, request):
        raise HTTPException(403, "Only the host sees this. Open the link in the terminal.")


def _number(text: str, wanted: str) -> int:
    if not (text.isdecimal() and len(text) < 10):
        raise InputError(f"{wanted}, not {text!r}.")
    return int(text)


def _add_playing(app: FastAPI, registry: Registry) -> None:
    @app.get("/api/games")
    async def games(request: Request, named: str = "") -> JSONResponse:
        catalogue, host = registry.house.catalogue, _is_host(registry, request)
        listed = [
            entry.to_json() | {"warning": entry.warning if host else entry.warning and TRIAL_FAILED}
            for entry in await catalogue.listed(named_only=named == "true")
        ]
        return JSONResponse({"games": listed, "named": catalogue.named})

    @app.get("/api/games/{game}/rulebook")
    async def book(game: str) -> JSONResponse:
        return JSONResponse({"html": as_html(text_beside(registry.file_of(game)))})

    @app.get("/api/questions")
    async def review_questions() -> JSONResponse:
        return JSONResponse(reviews.questionnaire())

    @app.post("/api/matches")
    async def create(request: Request) -> JSONResponse:
        new = await _body(registry, request, requests.NewMatch)
        file, seats = registry.file_of(new.game), seats_for(new.seats)
        saved = await registry.create(file, new.version, new.options, seats, pace=new.pace)
        return JSONResponse(keys_to(saved) | {"invite": saved.invite, "watch": saved.watch}, 201)

    @app.websocket("/api/matches/{match}/socket")
    async def socket(socket: WebSocket, match: str) -> None:
        await attend(registry, socket, match)


def _add_pictures(app: FastAPI, registry: Registry) -> None:
    secret, one_at_a_time = pictures.signing_key(registry.house.host_token), asyncio.Lock()

    @app.get("/api/games/{game}/picture")
    async def picture(
        request: Request, game: str, name: str = "", key: str = "", board: bool = False
    ) -> Response:
        missing = HTTPException(404, "There is no such picture.")
        signed = (
            pictures.inside(folder, folder / name)
            for folder in registry.house.catalogue.folders_of(game)
            if key.isascii() and same_token(pictures.signature(secret, folder, name), [key])
        )
        if not (file := next(signed, None)):
            raise missing
        headers = {"etag": f'"{file.stat().st_mtime_ns}-{file.stat().st_size}"'}
        if request.headers.get("if-none-match") == headers["etag"]:
            return Response(status_code=304, headers=headers)
        async with one_at_a_time:  # a large picture takes 100 MB to shrink
            side = pictures.BOARD_SIDE if board else pictures.SIDE
            content = await asyncio.to_thread(pictures.thumbnail, file, headers["etag"], side)
        if content is None:
            raise missing
        return Response(content, media_type="image/webp", headers=headers)


def _add_hosting(app: FastAPI, registry: Registry) -> None:
    store = registry.house.store

    @app.get("/api/matches")
    async def recent(request: Request, limit: str = "") -> JSONResponse:
        _needs_host(registry, request)
        count = _number(limit, "limit takes a number of matches") if limit else RECENT
        found, more = await store.read(matches.recent_matches, count)
        shown = [room.summary(saved) for saved in found.rows]
        return JSONResponse({"matches": shown, "more": more, "warnings": found.warnings})

    @app.get("/api/reviews")
    async def all_reviews(request: Request) -> JSONResponse:
        _needs_host(registry, request)
        written, flags = (
            await store.read(reviews.find_reviews),
            await store.read(reviews.find_flags),
        )
        return JSONResponse(reviews.to_json(written, flags))

    @app.get("/api/reviews.csv")
    async def spreadsheet(request: Request, game: str | None = None) -> Response:
        _needs_host(registry, request)
        found = await store.read(reviews.find_reviews, game)
        return Response(reviews.to_csv(reviews.Review, found.rows), media_type="text/csv")

    @app.get("/api/flags.csv")
    async def flag_spreadsheet(request: Request, game: str | None = None) -> Response:
        _needs_host(registry, request)
        found = await store.read(reviews.find_flags, game)
        return Response(reviews.to_csv(reviews.Flag, found.rows), media_type="text/csv")


def _add_paper(app: FastAPI, registry: Registry) -> None:
    store = registry.house.store

    async def setting_of(paper: requests.PaperGame) -> dict[str, Any]:
        file = registry.file_of(paper.game)
        found = await registry.prepare(file, paper.version, paper.players, paper.options)
        setting = {key: found[key] for key in ("game", "version", "fingerprint", "options")}
        return setting | {"players": paper.players}

    @app.post("/api/reviews")
    async def add(request: Request) -> JSONResponse:
        _needs_host(registry, request)
        paper = await _body(registry, request, requests.PaperReview)
        review = reviews.paper_review(await setting_of(paper), paper.review)
        return JSONResponse((await store.run(reviews.add_review, review)).to_json(), 201)

    @app.put("/api/reviews/{review}")
    async def correct(request: Request, review: str) -> JSONResponse:
        _needs_host(registry, request)
        number = _number(review, "A review's id is a number")
        change = await _body(registry, request, requests.Correction)
        setting = await setting_of(change.setting) if change.setting else None
        corrected = await store.run(reviews.correct_paper_review, number, change.review, setting)
        return JSONResponse(corrected.to_json())

    @app.delete("/api/reviews/{review}")
    async def remove(request: Request, review: str) -> JSONResponse:
        _needs_host(registry, request)
        await store.run(reviews.remove_review, _number(review, "A review's id is a number"))
        return JSONResponse({})


def build(registry: Registry) -> Guard:
    app = FastAPI(openapi_url=None)
    for kind in (InputError, HTTPException, sqlite3.Error, ClientDisconnect):
        app.add_exception_handler(kind, _refusal)
    _add_pages(app)
    _add_playing(app, registry)
    _add_pictures(app, registry)
    _add_hosting(app, registry)
    _add_paper(app, registry)
    return Guard(app, registry.house.address)
