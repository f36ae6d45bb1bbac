"""A match that is over: stepping through it, taking it over, and playing again."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from playbench.store.matches import Saved, Step
from playbench.table import requests
from playbench.table.actions.actor import Actor, Reply
from playbench.table.protocol import Broken, Refused, encode
from playbench.table.registry import keys_to, seats_for


class Afterwards(Actor):
    def _newest(self) -> tuple[Path, str, dict[str, Any]]:
        """The match's setting, to be made again under the rules as they are now."""
        saved = self.table.saved
        return self.table.file, saved.version, {name: saved.options[name] for name in saved.changed}

    async def _ask(self, job: str, *args: Any) -> Any:
        try:
            return await self.table.ask_worker(job, *args)
        except Broken as problem:
            raise Refused(problem.detail if self.guest.host else problem.summary) from None

    async def rematch(self, message: requests.Message) -> None:
        """The same people and setting, under the newest rules. Their tokens carry over."""
        self._needs_owner()
        self._needs_status("over")
        saved = self.table.saved
        if not saved.rematch:
            self.registry.charge(self.client)
            seats = tuple(replace(s, bot=None, open=False) if s.token else s for s in saved.seats)
            same = {key: getattr(saved, key) for key in ("owner", "invite", "watch", "pace")}
            again = await self.registry.create(*self._newest(), seats, **same)
            await self.table.save(rematch=again.id)
        self.table.announce()

    async def step(self, message: requests.Step) -> None:
        self._needs_status("over")
        if isinstance(message.seat, int) and message.seat >= len(self.table.saved.seats):
            raise Refused("There is no such seat.")
        still = await self._ask("still", message.seat, message.at, message.turn, message.answers)
        if failure := still["failure"]:
            still["failure"] = failure.detail if self.guest.host else failure.summary
        self.guest.forget("still")
        self.guest.show("still", encode(still))

    async def take_over(self, message: requests.TakeOver) -> Reply:
        """Under rules that lead to another position, it only says how, unless told `anyway`."""
        self._needs_status("over")
        registry, saved, answers = self.registry, self.table.saved, self.table.progress.answers
        if len(message.seats) != len(saved.seats) or message.answers > len(answers):
            raise Refused("That is not a point in this match.")
        if any(sitter.bot not in (None, "auto") for sitter in message.seats):
            raise Refused("The bots of a match that is taken over are automatic.")
        registry.charge(self.client)
        seats = seats_for(message.seats)
        start = Step(answers[: message.answers], {}, [], turn=message.turn)
        rest: dict[str, Any] = {"seed": saved.seed, "origin": "taken-over", "pace": saved.pace}
        if message.newest_rules:
            file, version, options = self._newest()
            new = await registry.prepare(file, version, len(seats), options)
            kept = registry.house.snapshot_folder / new["fingerprint"]
            found = await self._ask("compare", kept, new["options"], message.turn, message.answers)
            if found and not message.anyway:
                return {"differences": found}
            return keys_to(await registry.create(file, version, options, seats, start, **rest))
        same = ("game", "title", "file", "fingerprint", "version", "options", "changed", "rulebook")
        rest |= {key: getattr(saved, key) for key in same}
        return keys_to(await registry.add(Saved(seats=seats, **rest), start))
