"""A played game as data. Opening a record never runs code that it names."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from playbench import disk
from playbench.engine.errors import InputError
from playbench.engine.loading.rules import Rules
from playbench.engine.loading.snapshot import earlier_edition
from playbench.engine.loading.variant import Variant, vary
from playbench.engine.model.frozen import plain

RECORD_FORMAT = 1
MAX_RECORD_BYTES = 20_000_000
_TYPES = {"game": str, "fingerprint": str, "version": str, "options": dict, "players": int}
_TYPES |= {"seed": int, "answers": list, "names": list}


@dataclass(frozen=True)
class Record:
    game: str  # an id, never a path
    fingerprint: str
    version: str
    options: dict[str, Any]
    players: int
    seed: int
    answers: list[int]  # each an index into the options; a race gives the seat first
    names: list[str]

    @classmethod
    def of(
        cls, variant: Variant, seed: int, answers: Sequence[int], names: Sequence[str] = ()
    ) -> "Record":
        rules, options = variant.rules, plain(variant.options)
        setting = (variant.version, options, variant.players)
        return cls(rules.id, rules.fingerprint, *setting, seed, list(answers), list(names))

    def variant(self, rules: Rules) -> Variant:
        """The recorded game under `rules`, which must be the ones that it was played by."""
        if rules.in_library and self.fingerprint not in rules.fingerprints:
            rules = earlier_edition(rules, self.fingerprint) or rules
        if self.fingerprint not in rules.fingerprints:
            raise InputError(
                f"This game was played under other rules than those now in {rules.file}, "
                "so it cannot be replayed exactly."
            )
        return vary(rules, self.version, self.players, self.options)

    def to_json(self) -> dict[str, Any]:
        return {"format": RECORD_FORMAT, **asdict(self)}

    @classmethod
    def from_json(cls, data: object, source: str = "The record") -> "Record":
        if not isinstance(data, dict) or type(data.get("format")) is not int:
            raise InputError(f"{source} is not a Playbench record.")
        if data["format"] > RECORD_FORMAT:
            raise InputError(f"{source} was made by a newer Playbench. Upgrade to open it.")
        wrong = [key for key, kind in _TYPES.items() if type(data.get(key)) is not kind]
        for key, kind in (("answers", int), ("names", str)):
            if not wrong and any(type(each) is not kind for each in data[key]):
                wrong = [key]
        if wrong:
            raise InputError(f"{source} is damaged: its {wrong[0]!r} is missing or wrong.")
        return cls(**{key: data[key] for key in _TYPES})

    def write(self, path: Path) -> None:
        disk.write(path, json.dumps(self.to_json()) + "\n")

    @classmethod
    def read(cls, path: Path) -> "Record":
        if path.stat().st_size > MAX_RECORD_BYTES:
            raise InputError(
                f"{path} is over the limit of {MAX_RECORD_BYTES:,} bytes for a record."
            )
        try:
            data = json.loads(path.read_bytes())
        except json.JSONDecodeError as error:
            raise InputError(f"{path}, line {error.lineno}: not a record ({error.msg}).") from None
        except (ValueError, RecursionError):
            raise InputError(f"{path} is not a Playbench record.") from None
        return cls.from_json(data, str(path))
