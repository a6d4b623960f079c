"""Small pieces of English for events and refusals."""

from collections.abc import Iterable


def count(number: int, noun: str, plural: str = "") -> str:
    """
    >>> count(1, "pawn"), count(2, "pawn"), count(2, "life", "lives")
    ('1 pawn', '2 pawns', '2 lives')
    """
    return f"1 {noun}" if number == 1 else f"{number} {plural or noun + 's'}"


def listed(items: Iterable[object], last: str = "and") -> str:
    """
    >>> listed(["Red", "Blue", "Green"]), listed([1, 2], "or")
    ('Red, Blue and Green', '1 or 2')
    """
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)
