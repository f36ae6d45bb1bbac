"""How much one server takes on, and how fast."""

import time
from dataclasses import dataclass

# Seconds that a bot takes over a question, however easy: haste would show that it had no choice.
PACES = {"relaxed": 1.8, "normal": 1.0, "quick": 0.3}
BEAT = 0.6  # of the pace, in which to read one line of the log
MAX_BEATS = 8  # that bots wait after one move


@dataclass(frozen=True)
class Limits:
    tables: int = 1_000  # open at once
    guests: int = 100  # browsers at one table
    sockets: int = 5_000
    message_bytes: int = 131_072
    messages: int = 60  # a second from one browser, with bursts of twice that
    requests: int = 300  # new matches or paper reviews at once from one address, then 1 a second
    move_seconds: float = 10  # of processor time, for the rules to load or to make one move
    stuck_seconds: float = 0.5  # over one move, before the other tables leave that worker
    opening_seconds: float = 60  # to play a record again, or for a bot to answer
    sending_seconds: float = 30  # that a browser may leave its messages unread
    coaching_delay: float = 15  # of play against `auto`, before a bot is trained for it
    idle_seconds: float = 60  # before a table that nobody is at leaves memory


class Allowance:
    """A token bucket."""

    def __init__(self, per_second: float, burst: float) -> None:
        self._rate, self._burst = per_second, burst
        self._left, self._counted = burst, time.monotonic()

    @property
    def unused(self) -> bool:
        return self._left + (time.monotonic() - self._counted) * self._rate >= self._burst

    def take(self) -> bool:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._counted) * self._rate)
        self._counted = now
        if self._left < 1:
            return False
        self._left -= 1
        return True
