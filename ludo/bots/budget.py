"""How long a search may think, and the checks on numbers that users give."""

import numbers
import threading
import time
from typing import Any

from ludo.core.errors import LudoError, quoted


class Budget:
    """Iterations, seconds or both. The first to run out ends the thought, as `stop` does."""

    def __init__(
        self, seconds: float | None, iterations: int | None, stop: threading.Event | None = None
    ) -> None:
        self.seconds, self.iterations, self.stop = seconds, iterations, stop
        self.started = time.perf_counter()
        self.used = 0

    @property
    def spent(self) -> float:
        """The part that is gone: 1 or more when it is time to answer."""
        if self.stop is not None and self.stop.is_set():
            return 1.0
        by_count = self.used / self.iterations if self.iterations else 0.0
        by_clock = (time.perf_counter() - self.started) / self.seconds if self.seconds else 0.0
        return max(by_count, by_clock)


def whole(name: str, value: object, most: int = 10**9) -> int:
    if isinstance(value, numbers.Integral) and not isinstance(value, bool):
        number = int(value)
        if 1 <= number <= most:
            return number
    raise LudoError(f"{name} can't be {quoted(value)}; give a whole number from 1 to {most:,}")


def duration(name: str, value: Any) -> float:
    number = isinstance(value, numbers.Real) and not isinstance(value, bool)
    if number and 0 < value <= 86_400:
        return float(value)
    raise LudoError(f"{name} can't be {quoted(value)}; give seconds, above 0 and up to a day")
