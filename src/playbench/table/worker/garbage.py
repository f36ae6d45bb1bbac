"""Keeps the garbage collector's pauses short, since every table of a worker waits for them.

A game is full of cycles, and each move leaves a few copies of it behind. They live until the
table's next move, so only a search of all the worker's memory would find them.
"""

import gc

YOUNG = 50_000  # objects that one job may add before it is interrupted
GROWTH = 500_000  # objects that may outlive their jobs before all memory is searched


class Collector:
    def __init__(self) -> None:
        gc.freeze()
        gc.set_threshold(YOUNG)
        self._grown = 0

    def tidy(self) -> None:
        """Call between jobs. It looks at the last job's objects alone, as a rule."""
        self._grown += gc.get_count()[0] - gc.collect(0)
        if self._grown > GROWTH:
            gc.collect()
            self._grown = 0
