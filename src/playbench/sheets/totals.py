"""Tells a row that sums up others from a card, by its label and its arithmetic."""

from itertools import accumulate

from playbench.sheets import words
from playbench.sheets.model import Line
from playbench.sheets.values import bare_count, is_figure, number

FEW = 4  # so few copies may equal a sum by chance


class Totals:
    """Asked about each row in order, and told which of them were cards."""

    def __init__(self, body: list[Line], name: int, quantity: int | None) -> None:
        self._body, self._name, self._quantity = body, name, quantity
        self._counts = [number(bare_count(line.at(quantity)), ".") for line in body]
        self._cards: list[int] = []
        self._total = self._section = self._section_start = 0
        self._sparse = [self._is_sparse(line) for line in body]
        if sum(self._sparse) * 2 > len(body):  # then it is how this list's cards look
            self._sparse = [False] * len(body)
        self._running = [0, *accumulate(count or 0 for count in self._counts)]
        self._footer = len(body)  # from here on there are only totals and notes
        while self._footer and self._closes(body[self._footer - 1]):
            self._footer -= 1

    def add(self, index: int) -> None:
        count = self._counts[index]
        copies = 1 if count is None else int(count)
        self._cards.append(index)
        self._total, self._section = self._total + copies, self._section + copies

    def start_section(self) -> None:
        self._section, self._section_start = 0, len(self._cards)

    def is_total(self, index: int) -> bool:
        line, count = self._body[index], self._counts[index]
        name = line.at(self._name)
        if name[:1].isalpha() and not words.mentions_total(name):  # most rows, so be quick
            return False
        labels = self._labels(line)
        if not labels:
            return not name and (self._adds_up(index) or self._sums_column(index))
        label = name if name in labels else labels[0]
        if not words.mentions_total(label):
            return False
        matches = count in (self._total, self._section) and bool(self._cards)
        if len(labels) > 1:  # a card may be called Total, but then it has other words too
            return words.sums_up(label) and self._adds_up(index)
        if not words.sums_up(label):  # "Total Monsters", or the card "Total War"
            return matches and (
                self._sparse[index] or (self._adds_up(index) and (count or 0) > FEW)
            )
        if not self._cards:
            return len(self._body) > 2 and count == self._running[-1] - self._running[index + 1]
        uncounted = count is None and (self._quantity is not None or " " not in label)
        return index >= self._footer or matches or uncounted

    def heads_section(self, index: int) -> bool:
        """Whether the row holds just the sum of those below it, down to the next such row."""
        if not self._sparse[index]:
            return False
        end = index + 1
        while end < self._footer and not self._sparse[end]:
            end += 1
        below = self._running[end] - self._running[index + 1]
        return end > index + 2 and self._counts[index] == below

    def may_be_total(self, index: int) -> bool:
        return self._sparse[index] and (self._adds_up(index) or self.heads_section(index))

    def _labels(self, line: Line) -> list[str]:
        return [cell for cell in line.filled if not is_figure(bare_count(cell))]

    def _closes(self, line: Line) -> bool:
        labels = self._labels(line)
        return len(line.filled) == 1 or (len(labels) == 1 and words.sums_up(labels[0]))

    def _is_sparse(self, line: Line) -> bool:
        return len(line.filled) == 2 and bool(line.at(self._quantity))

    def _adds_up(self, index: int) -> bool:
        count, rows = self._counts[index], len(self._cards)
        whole = rows > 1 and count == self._total
        return whole or (rows - self._section_start > 1 and count == self._section)

    def _sums_column(self, index: int) -> bool:
        """For a last row without a name or a quantity."""
        if self._counts[index] is not None or len(self._cards) < 2:
            return False
        if index < len(self._body) - 1 or not self._body[self._cards[-1]].at(self._name):
            return False
        return any(
            number(cell, ".")
            == sum(number(self._body[i].at(column), ".") or 0 for i in self._cards)
            for column, cell in enumerate(self._body[index].cells)
            if number(cell, ".")
        )
