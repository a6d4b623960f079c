"""Finished games, kept in a temporary file so that memory doesn't grow with their number."""

import io
import pickle
import tempfile
import threading
import weakref
import zlib
from array import array
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar, overload

from ludo.bots.tournament.referee import Played
from ludo.core.words import count

IN_MEMORY = 100_000  # Bytes.

T = TypeVar("T")


class Ledger:
    def __init__(self, games: Sequence[Played] = ()) -> None:
        self._file = tempfile.SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._starts = array("Q")
        self._lock = threading.Lock()
        for played in games:
            self.add(played)

    def add(self, played: Played) -> None:
        with self._lock:
            start = self._file.seek(0, io.SEEK_END)
            pickle.dump(zlib.compress(pickle.dumps(played), 1), self._file)
            self._starts.append(start)  # Last, so that an interrupt can't leave half a game.

    def __len__(self) -> int:
        return len(self._starts)

    def __getitem__(self, number: int) -> Played:
        with self._lock:
            self._file.seek(self._starts[number])
            played: Played = pickle.loads(zlib.decompress(pickle.load(self._file)))
        return played

    def __iter__(self) -> Iterator[Played]:
        return map(self.__getitem__, range(len(self)))

    def __reduce__(self) -> tuple[type["Ledger"], tuple[list[Played]]]:
        return Ledger, (list(self),)


class Shelf(Sequence[T]):
    """A list whose items are rebuilt from the ledger when they are asked for."""

    def __init__(self, noun: str, numbers: Sequence[int], fetch: Callable[[int], T]) -> None:
        self._noun, self._numbers, self._fetch = noun, numbers, fetch

    def __len__(self) -> int:
        return len(self._numbers)

    @overload
    def __getitem__(self, index: int) -> T: ...

    @overload
    def __getitem__(self, index: slice) -> list[T]: ...

    def __getitem__(self, index: Any) -> T | list[T]:
        if isinstance(index, slice):
            return [self._fetch(number) for number in self._numbers[index]]
        return self._fetch(self._numbers[index])

    def __repr__(self) -> str:
        return f"<{count(len(self), self._noun)}>"
