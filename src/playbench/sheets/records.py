"""Reads a list of cards in JSON or YAML. Lists under several keys are like a workbook's sheets."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from playbench.sheets import delimited, words
from playbench.sheets.model import MAX_CELLS, Grid, Items, Line, Stored, quote
from playbench.sheets.values import number, tidy

if TYPE_CHECKING:
    import yaml

SUFFIXES = (".json", ".yml", ".yaml")
MAX_DEPTH = 12

Heading = tuple[str, str]  # a group, which may be blank, and a key


class _Record(dict[str, Any]):
    line = 0


class Records:
    def __init__(self, data: bytes, path: Path) -> None:
        self.path, self._read, self._values = path, Grid(path), 0
        text = delimited.decoded(data, self._read)
        try:
            content = self._json(text) if path.suffix.lower() == ".json" else self._yaml(text)
        except RecursionError:
            raise self._read.error("its lists and objects are nested too deeply.") from None
        self._decks = _decks(content)
        if not self._decks:
            raise self._read.error(
                'it holds no list of cards. One looks like [{"name": "Wolf", "qty": 2}].'
            )
        self.sheets = self.shown = list(self._decks)

    def _record(self, pairs: list[tuple[str, Any]], line: int = 0) -> _Record:
        record = _Record()
        for key, value in pairs:
            if key in record:
                raise self._read.error(f"{quote(key)} is given twice. Remove one.", line)
            record[key] = value
        record.line = line
        return record

    def _json(self, text: str) -> Any:
        try:
            return json.loads(
                text,
                parse_int=Stored,
                parse_float=Stored,
                parse_constant=str,
                object_pairs_hook=self._record,
            )
        except json.JSONDecodeError as error:
            told = f"this is not valid JSON: {error.msg}, at letter {error.colno} of the line."
            raise self._read.error(told, error.lineno) from None

    def _yaml(self, text: str) -> Any:
        import yaml

        self._most = min(MAX_CELLS, 10_000 + 20 * len(text))  # values, once anchors are repeated
        try:
            nodes = [node for node in yaml.compose_all(text, yaml.SafeLoader) if node]
        except yaml.YAMLError as error:
            mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", error)
            raise self._read.error(
                f"this is not valid YAML: {problem}. Check the indents, and put quotation marks "
                "round text that has a colon or starts with a bracket.",
                mark and mark.line + 1,
            ) from None
        found = [each for node in nodes if (each := self._plain(node, 0))]
        return found[0] if len(found) == 1 else found

    def _plain(self, node: "yaml.Node", depth: int) -> Any:
        """Values stay as they were typed, where YAML would make False of no and 8 of 010."""
        self._values += 1
        line = node.start_mark.line + 1
        if self._values > self._most or depth > MAX_DEPTH:
            raise self._read.error("its anchors repeat or nest too much for a card list.", line)
        if isinstance(node.value, str):
            if node.tag.endswith(":null"):
                return None
            is_float = node.tag.endswith(":float") and number(node.value, ".") is not None
            return Stored(node.value) if is_float else node.value
        if node.tag.endswith(":seq") or not all(isinstance(pair, tuple) for pair in node.value):
            return [self._plain(each, depth + 1) for each in node.value]
        pairs = [(str(key.value), self._plain(value, depth + 1)) for key, value in node.value]
        record = self._record(pairs, line)
        shared = record.pop("<<", [])
        for each in shared if isinstance(shared, list) else [shared]:
            for key, value in each.items() if isinstance(each, dict) else ():
                record.setdefault(key, value)
        return record

    def glance(self, name: str) -> list[list[str]]:
        return [line.filled for line in self.grid(name).lines[:30]]

    def grid(self, name: str) -> Grid:
        grid = Grid(self.path, sheet=name, notices=list(self._read.notices), exact=True)
        columns: dict[Heading, int] = {}
        for count, record in enumerate(self._decks[name], start=1):
            found = dict(_cells(record, "", 0))
            for heading in found:
                columns.setdefault(heading, len(columns))
            grid.check_size(count, len(columns))
            grid.lines.append(Line(record.line or count, [found.get(key, "") for key in columns]))
        grid.lines.insert(0, Line(0, [key for _, key in columns]))
        grid.groups = {column: group for (group, _), column in columns.items() if group}
        return grid


def _cards(content: Any) -> list[_Record]:
    """The cards of a list, or of an object that has each under its name."""
    if isinstance(content, list):
        return [each if isinstance(each, _Record) else _named(each, {}) for each in content if each]
    if not isinstance(content, _Record):
        return []
    if all(isinstance(each, _Record) for each in content.values()):
        return [_named(name, each) for name, each in content.items()]
    if all(isinstance(each, str) and each.isdecimal() for each in content.values()):
        return [_named(name, {"quantity": each}) for name, each in content.items()]
    return []


def _named(name: Any, fields: dict[str, Any]) -> _Record:
    has_name = any(words.rank(key, words.NAMES) == 0 for key in fields)
    record = _Record({"id" if has_name else "name": name, **fields})
    record.line = getattr(fields, "line", 0)
    return record


def _decks(content: Any) -> dict[str, list[_Record]]:
    def holds_cards(value: Any) -> bool:
        inner = list(value.values()) if isinstance(value, dict) else value
        return isinstance(inner, list) and bool(inner) and all(isinstance(e, dict) for e in inner)

    if isinstance(content, dict):
        lists = {key: each for key, each in content.items() if holds_cards(each)}
        if len(lists) == 1 and isinstance(only := next(iter(lists.values())), dict):
            return _decks(only)
        if not lists and all(isinstance(each, list) for each in content.values()):
            lists = content
        if lists:
            return {key: cards for key, each in lists.items() if (cards := _cards(each))}
    return {"": cards} if (cards := _cards(content)) else {}


def _cells(record: dict[str, Any], group: str, depth: int) -> Iterator[tuple[Heading, str]]:
    for key, value in record.items():
        if isinstance(value, dict) and depth < MAX_DEPTH:
            yield from _cells(value, f"{group} {key}".strip(), depth + 1)
        elif isinstance(value, list):
            items = tuple(_text(each, depth) for each in value if each is not None)
            cell = Items(", ".join(items))
            cell.items = items
            if any(len(item) > 30 for item in items):
                cell.shown = "\n".join(items)
            yield (group, tidy(key)), cell
        else:
            yield (group, tidy(key)), _text(value, depth)


def _text(value: Any, depth: int) -> str:
    if isinstance(value, dict | list) and depth >= MAX_DEPTH:
        return "…"
    if isinstance(value, dict):
        return ", ".join(f"{key} {_text(each, depth + 1)}" for key, each in value.items())
    if isinstance(value, list):
        return ", ".join(_text(each, depth + 1) for each in value)
    if isinstance(value, Stored):
        return value
    # JSON can spell half of a character, which no file or page can hold.
    return "" if value is None else tidy(str(value).encode(errors="replace").decode())
