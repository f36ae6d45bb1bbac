"""Follows a match's log: the latest lines for each viewer, and new lines for the transcript."""

from playbench.engine.log import Log
from playbench.engine.sight import Viewer
from playbench.engine.view import View
from playbench.store.matches import Line

SHOWN_LINES = 40


def tail(lines: list[View]) -> list[View]:
    """The last lines, from the start of a turn: the table numbers lines within their turn."""
    start = max(0, len(lines) - SHOWN_LINES)
    while start and lines[start - 1]["turn"] == lines[start]["turn"]:
        start -= 1
    return lines[start:]


class Story:
    def __init__(self, players: int) -> None:
        self._viewers: list[int | None] = [None, *range(players)]
        self._lines: dict[Viewer, list[View]] = {viewer: [] for viewer in self._viewers}
        self._read = 0

    def lines(self, viewer: Viewer, turn: int | None = None) -> list[View]:
        """The latest lines, or the latest up to the end of `turn`."""
        lines = self._lines[viewer]
        if turn is not None:
            lines = [line for line in lines if line["turn"] <= turn]
        return tail(lines)

    def has_news(self, log: Log) -> bool:
        return any(entry.kind != "turn" for entry in log.entries[self._read :])

    def read(self, log: Log) -> list[Line]:
        """Take in what has happened since the last call, and return it for the transcript."""
        told: list[tuple[list[str], list[int | None]]] = []
        for viewer in self._viewers:
            lines, texts = self._lines[viewer], []
            lines[:] = tail(lines)
            for line in log.seen_by(viewer, self._read):
                heading = lines[-1] if lines and lines[-1]["kind"] == "turn" else None
                if heading and line["kind"] == "turn":
                    lines.pop()  # nothing happened in it
                elif line["kind"] != "turn":
                    texts += [heading["text"], line["text"]] if heading else [line["text"]]
                lines.append(line)
            if audience := next((seen for same, seen in told if same == texts), None):
                audience.append(viewer)
            else:
                told.append((texts, [viewer]))
        self._read = len(log.entries)
        return [(text, audience) for texts, audience in told for text in texts]
