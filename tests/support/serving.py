"""A real server in its own process, and clients that talk to it as a browser would."""

import contextlib
import itertools
import json
import re
import secrets
import socket
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import httpx
import psutil
from websockets.sync.client import connect

from playbench.store import database, matches
from playbench.store.matches import Step

FIXTURES = Path(__file__).parent.parent / "fixtures"
GAMES = {f.stem: f for part in ("examples", "table") for f in (FIXTURES / part).glob("*.py")}
PATIENCE = 120  # seconds: only a failing test waits this long

_WITH_LIMITS = """
import json, sys
from pathlib import Path
from playbench.table.launch import Hosting, serve
from playbench.table.limits import Limits
games, port, data, limits = json.loads(sys.argv[1])
serve(games, Hosting(port=port, data=Path(data), limits=Limits(**limits)))
"""


def until(test):
    deadline = time.monotonic() + PATIENCE
    while not (outcome := test()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return outcome


class Server:
    """Runs `playbench serve`, another `command` or a `script`. `limits` replace the usual ones."""

    def __init__(self, folder, *games, command=("serve",), script=None, **limits):
        self.data, self.output, self.port = folder / "data", folder / "output.txt", 0
        self.games, self.command, self.limits = list(map(str, games)), command, limits
        self.clients, self.script, self._reserved = [], script, socket.socket()
        if sys.platform == "linux":
            # The server can listen on this port, and no other test is given it during a restart.
            self._reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            self._reserved.bind(("127.0.0.1", 0))
            self.port = self._reserved.getsockname()[1]
        self.start()

    def start(self):
        flags = ["--port", str(self.port), "--data", str(self.data)]
        args = ["-m", "playbench", *self.command, *self.games, *flags]
        if self.limits or self.script:
            setting = [self.games, self.port, str(self.data), self.limits]
            args = ["-c", self.script or _WITH_LIMITS, json.dumps(setting)]
        with self.output.open("wb") as output:
            self.process = subprocess.Popen(
                [sys.executable, *args], stdin=subprocess.DEVNULL, stdout=output, stderr=output
            )
        until(lambda: "Ctrl-C" in self.said or self.process.poll() is not None)
        assert self.process.poll() is None, self.said
        found = re.search(r"(http://127.0.0.1:(\d+))\S*#host=([\w-]+)\S*", self.said)
        self.link, self.url, self.port, self.token = found[0], found[1], int(found[2]), found[3]
        # The server closes an idle connection, perhaps just as it is used again.
        fresh = httpx.Limits(max_keepalive_connections=0)
        self.http = httpx.Client(base_url=self.url, timeout=PATIENCE, limits=fresh, trust_env=False)

    @property
    def said(self):
        return self.output.read_text("utf-8", "replace")

    @property
    def workers(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def kill(self):
        """As a power cut would: with no chance to tidy up."""
        family = self.workers if self.process.poll() is None else []
        self.process.kill()
        self.process.wait()
        for worker in family:
            with contextlib.suppress(psutil.Error):
                worker.kill()
        self.hang_up()
        self.http.close()

    def hang_up(self):
        while self.clients:
            self.clients.pop().close()

    def restart(self):
        self.kill()
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self._reserved.close()

    def as_host(self, path, body=None):
        method, headers = "POST" if body else "GET", {"Authorization": f"Bearer {self.token}"}
        return self.http.request(method, f"/api/{path}", json=body, headers=headers)

    def create(self, game, *seats, **more):
        """Each seat is a name, None for a friend, or "bot:NAME"."""
        sitters = [
            {} if s is None else {"bot": s[4:]} if s.startswith("bot:") else {"name": s}
            for s in seats
        ]
        response = self.http.post("/api/matches", json={"game": game, "seats": sitters, **more})
        assert response.status_code == 201, response.text
        return response.json()

    def stored(self, made):
        with database.reading(self.data) as db:
            return matches.find_match(db, made["match"]), matches.progress_of(db, made["match"])

    def with_seed(self, made, seed):
        """A twin of a match that has not begun. No request can choose a seed."""
        twin = replace(self.stored(made)[0], seed=seed, id=secrets.token_hex(6))
        with contextlib.closing(database.connect(self.data)) as db:
            matches.add_match(db, twin, Step([], {}, []))
        return {**made, "match": twin.id}

    def socket(self, match, **options):
        url = f"ws://127.0.0.1:{self.port}/api/matches/{match}/socket"
        waits = {"open_timeout": PATIENCE, "close_timeout": 0.2, "ping_interval": None}
        options = {"proxy": None, "max_size": None, "max_queue": None, **waits, **options}
        return connect(url, **options).__enter__()

    def join(self, made, *tokens, **options):
        self.clients.append(Client(self.socket(made["match"], **options), tokens))
        return self.clients[-1]

    def seat_all(self, made):
        """A client for each person. The first also owns the table."""
        owner, *tokens = made["tokens"]
        clients = [self.join(made, t, *[owner] * (not n)) for n, t in enumerate(tokens)]
        for client in clients:
            client.wait(lambda client=client: client.frame)
        return clients


class Client:
    def __init__(self, socket, tokens):
        self.socket, self.raw, self.latest = socket, [], {}
        self._numbers, self._free = itertools.count(), 0
        self.send(type="hello", tokens=list(tokens))

    room = property(lambda self: self.latest.get("room"))
    frame = property(lambda self: self.latest.get("frame"))
    options = property(lambda self: self.frame["frame"]["choices"]["options"])
    html = property(lambda self: self.frame["frame"]["html"])
    log = property(lambda self: self.do("log")["lines"])

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def receive(self):
        self.raw.append(self.socket.recv(PATIENCE))
        message = json.loads(self.raw[-1])
        self.latest[message["type"]] = message
        return message

    def wait(self, test):
        while not (outcome := test()):
            self.receive()
        return outcome

    def reply(self):
        while (message := self.receive())["type"] not in ("done", "refused", "shut"):
            pass
        return message

    def ask(self, kind, **details):
        time.sleep(max(0, self._free - time.monotonic()))  # keep within the server's rate
        self._free = max(self._free, time.monotonic() - 1) + 1 / 50
        self.send(type=kind, id=next(self._numbers), **details)
        return self.reply()

    def do(self, kind, **details):
        reply = self.ask(kind, **details)
        assert reply["type"] == "done", reply
        return reply

    def refused(self, kind, **details):
        reply = self.ask(kind, **details)
        assert reply["type"] == "refused", reply
        return reply["reason"]

    def sync(self):
        """Read all that has been sent so far."""
        self.do("rulebook")
        return self

    def move(self, option=0):
        return {"seat": self.frame["seat"], "question": self.frame["question"], "option": option}

    def answer(self, option=0):
        return self.do("answer", **self.move(option))

    def close(self):
        self.socket.close()


def play(clients, moves=10_000, choose=lambda client: 0):
    """Each client answers when asked, until the match ends or so many moves are made."""
    for made in range(moves):
        asked = [client for client in clients if client.sync().options]
        if not asked:
            return made
        asked[0].answer(choose(asked[0]))
    for client in clients:
        client.sync()
    return moves
