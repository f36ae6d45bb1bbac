"""Follows a match's log: the latest lines for each viewer, and new lines for the transcript."""

import copy
from itertools import pairwise

from playbench.drawing.story import news_start, shown_from
from playbench.engine.model.visibility import Viewer, eye
from playbench.engine.observation.log import Log
from playbench.engine.observation.view import View
from playbench.store.matches import Line


def tail(lines: list[View], viewer: Viewer) -> list[View]:
    """The last lines, from the start of a turn: the table numbers lines within their turn."""
    start = shown_from(lines, news_start(lines, viewer))
    while start and lines[start - 1]["turn"] == lines[start]["turn"]:
        start -= 1
    return lines[start:]


def excerpt(log: Log, start: int, end: int) -> Log:
    part = copy.copy(log)
    part.entries = log.entries[start:end]
    return part


class Story:
    def __init__(self, players: int) -> None:
        self._viewers: list[int | None] = [None, *range(players)]
        self.lines: dict[Viewer, list[View]] = {viewer: [] for viewer in self._viewers}
        self._read = 0

    def has_news(self, log: Log) -> bool:
        return any(entry.kind != "turn" for entry in log.entries[self._read :])

    def read(self, log: Log, end: int | None) -> list[Line]:
        """Take in the entries since the last call, and return them for the transcript."""
        start, end = self._read, len(log.entries) if end is None else end
        # Lines merge only between answers, so that the story is the same however it is read.
        cuts = [at for at in range(start + 1, end) if log.entries[at].kind == "answer"]
        news = [excerpt(log, *span) for span in pairwise([start, *cuts, end])]
        told: list[tuple[list[str], list[int | None]]] = []
        retold: dict[tuple[int, ...], list[View]] = {}
        entries = log.entries[start:end]
        for viewer in self._viewers:
            # The log shares a fact among those who saw it alike, so they can share its lines.
            eyes, lines, texts = eye(viewer), self.lines[viewer], []
            facts = tuple([id(entry.facts.get(eyes)) for entry in entries])
            if facts not in retold:
                retold[facts] = [line for part in news for line in part.seen_by(viewer)]
            for line in retold[facts]:
                heading = lines[-1] if lines and lines[-1]["kind"] == "turn" else None
                if heading and line["kind"] == "turn":
                    lines.pop()  # nothing happened in it
                elif line["kind"] != "turn":
                    texts += [heading["text"], line["text"]] if heading else [line["text"]]
                lines.append(line)
            self.lines[viewer] = tail(lines, viewer)
            if audience := next((seen for same, seen in told if same == texts), None):
                audience.append(viewer)
            else:
                told.append((texts, [viewer]))
        self._read = end
        return [(text, audience) for texts, audience in told for text in texts]
