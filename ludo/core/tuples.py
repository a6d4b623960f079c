"""Changing the tuples that states are made of."""

from typing import TypeVar

T = TypeVar("T")


def put(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    """A tuple with one item replaced.

    >>> put((5, 5, 5), 1, 3)
    (5, 3, 5)
    """
    return (*values[:index], value, *values[index + 1 :])


def without(values: tuple[T, ...], value: T) -> tuple[T, ...]:
    """A tuple with one copy of an item taken out.

    >>> without((2, 8, 8), 8)
    (2, 8)
    """
    index = values.index(value)
    return values[:index] + values[index + 1 :]
