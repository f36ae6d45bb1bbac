"""Many four-seat tables on one server over loopback, each making a move a second.

    python benchmarks/tables.py [--tables 200] [--seconds 30] [--game GAME]

The tables share out the library's four-seat games, unless one game is named. A move's time runs
from when it was due until it is acknowledged and all four seats have the new table, so a server
that falls behind cannot hide it. The clients run on the same machine as the server.
"""

import argparse
import asyncio
import contextlib
import gc
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import Any

import httpx
import psutil
from websockets.asyncio.client import ClientConnection, connect

from playbench.table.limits import Limits

SEATS = 4
_HEAD = re.compile(rb'"question":(-?\d+).*?"waiting":\[(.*?)\]')
_OPTIONS = re.compile(rb'"choices":{"options":(.*?),"targets":')


@dataclass
class Seat:
    socket: ClientConnection
    frame: bytes = b""
    question: int = 0
    waiting: list[int] = field(default_factory=list)

    async def read(self, *wanted: str) -> None:
        """Until a message of each wanted type has come. Parsing them all would slow the clients."""
        missing = set(wanted)
        while missing:
            message = await self.socket.recv(decode=False)
            kind = message[: message.index(b",")].split(b'"')[3].decode()
            if kind in ("refused", "shut"):
                raise RuntimeError(message)
            if kind == "frame":
                head = _HEAD.search(message)
                assert head
                self.frame, self.question = message, int(head[1])
                self.waiting = [int(seat) for seat in head[2].split(b",") if seat]
            missing.discard(kind)

    @property
    def options(self) -> int:
        found = _OPTIONS.match(self.frame, self.frame.rindex(b'"choices":{'))
        assert found
        return len(json.loads(found[1]))

    @property
    def over(self) -> bool:
        return not self.waiting and b"pb-result" in self.frame


async def until_asked(seats: list[Seat]) -> int:
    """Follow the turns that ask nobody, which the server plays a second apart, and count them."""
    turns, first = 0, seats[0]
    while not (first.waiting or first.over):
        await first.read("frame")
        turns += 1
    for seat in seats:
        while (seat.question, seat.waiting) != (first.question, first.waiting):
            await seat.read("frame")
    return turns


@dataclass
class Run:
    http: httpx.AsyncClient
    times: list[float] = field(default_factory=list)

    @contextlib.asynccontextmanager
    async def table(self, game: str) -> AsyncIterator[list[Seat]]:
        sitters = [{"name": f"Player {seat + 1}"} for seat in range(SEATS)]
        response = await self.http.post("/api/matches", json={"game": game, "seats": sitters})
        made, seats = response.raise_for_status().json(), []
        url = f"ws://127.0.0.1:{self.http.base_url.port}/api/matches/{made['match']}/socket"
        async with contextlib.AsyncExitStack() as stack:
            for token in made["tokens"][1:]:
                opening = connect(url, proxy=None, max_size=None, ping_interval=None)
                seats.append(Seat(await stack.enter_async_context(opening)))
                await seats[-1].socket.send(json.dumps({"type": "hello", "tokens": [token]}))
                await seats[-1].read("frame")
            yield seats

    async def move(self, seats: list[Seat], due: float, chance: random.Random) -> None:
        for mover in seats[0].waiting:
            if count := seats[mover].options:
                break
        move = {"seat": mover, "question": seats[mover].question, "option": chance.randrange(count)}
        await seats[mover].socket.send(json.dumps({"type": "answer", **move}))
        for number, seat in enumerate(seats):
            await seat.read("frame", *["done"] * (number == mover))
        self.times.append(time.monotonic() - due)

    async def play(self, game: str, number: int, ready: asyncio.Barrier, seconds: int) -> None:
        """A move a second. A match that ends is replaced, within the next move's time."""
        chance, due, left = random.Random(number), None, seconds
        while left > 0:
            async with self.table(game) as seats:
                if due is None:
                    await until_asked(seats)
                    await ready.wait()
                    due = time.monotonic() + chance.random()
                while left > 0 and not seats[0].over:
                    if turns := await until_asked(seats):
                        due, left = time.monotonic() + 1, left - turns
                        continue
                    await asyncio.sleep(due - time.monotonic())
                    await self.move(seats, due, chance)
                    due, left = due + 1, left - 1


def family(pid: int) -> list[Any]:
    return [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]


def megabytes(pid: int) -> float:
    return float(sum(each.memory_info().rss for each in family(pid)) / 1e6)


def cpu_seconds(pid: int) -> float:
    return float(sum(sum(each.cpu_times()[:2]) for each in family(pid)))


def percentiles(times: list[float]) -> tuple[float, float, float]:
    cuts = statistics.quantiles(times, n=100, method="inclusive")
    return cuts[49] * 1000, cuts[94] * 1000, cuts[98] * 1000


async def load(run: Run, games: list[str], tables: int, seconds: int, pid: int) -> float:
    """Play, print the figures, and return the 95th percentile."""
    run.times, ready = [], asyncio.Barrier(tables + 1)
    async with asyncio.timeout(300 + 3 * seconds), asyncio.TaskGroup() as group:
        for number in range(tables):
            group.create_task(run.play(games[number % len(games)], number, ready, seconds))
            await asyncio.sleep(0.05)
        gc.freeze()  # a pause of the clients' own would be timed as the server's
        await ready.wait()
        cpu, began = cpu_seconds(pid), time.monotonic()
        await asyncio.sleep(seconds - 1)
        memory = megabytes(pid)
    moves, (median, p95, p99) = len(run.times), percentiles(run.times)
    print(
        f"{tables} tables: {moves:,} moves, {moves / (time.monotonic() - began):.0f} a second. "
        f"Median {median:.1f} ms, 95th percentile {p95:.1f} ms, 99th {p99:.1f} ms. "
        f"Server CPU {(cpu_seconds(pid) - cpu) / moves * 1000:.1f} ms a move, {memory:.0f} MB."
    )
    return p95


async def measure(url: str, pid: int, given: argparse.Namespace) -> None:
    fresh = httpx.Limits(max_keepalive_connections=0)  # the server may be closing an idle one
    async with httpx.AsyncClient(base_url=url, timeout=120, limits=fresh, trust_env=False) as http:
        listed = (await http.get("/api/games")).json()["games"]
        games = [game["id"] for game in listed if SEATS in game.get("seats", ())]
        games = [listed[0]["id"]] if given.game else games
        print(f"{len(games)} games, {psutil.cpu_count()} cores, load {psutil.getloadavg()[0]:.1f}")
        baseline, run = megabytes(pid), Run(http)
        few = await load(run, games, len(games), min(given.seconds, 10), pid)
        many = await load(run, games, given.tables, given.seconds, pid)
    print(f"The 95th percentile is {many / few:.1f} times that of {len(games)} tables.")
    await asyncio.sleep(Limits.idle_seconds + 8)
    after = megabytes(pid)
    print(f"Memory, with workers: {baseline:.0f} MB before, {after:.0f} MB once abandoned.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--game")
    given = parser.parse_args()
    if sys.platform != "win32":
        import resource

        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192) if most > 0 else 8192, most))
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", "playbench", "serve", "--port", "0", "--data", data]
        command += [given.game] if given.game else []
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            assert server.stdout
            try:
                url = server.stdout.readline().split()[-1]
                asyncio.run(measure(url, server.pid, given))
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
