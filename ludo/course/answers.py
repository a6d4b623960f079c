"""Read an answer in any of the ways that a student might rightly write it."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, SupportsFloat

from ludo.core import LudoError
from ludo.core.errors import quoted
from ludo.core.options import exact_number
from ludo.core.words import listed
from ludo.course.exercises import Wrong

TOLERANCE = 0.005  # So that 0.33 and 0.333 both pass for 1/3.


def number(answer: Any) -> float:
    """
    >>> number("1/4"), number("25 %"), number("0,25"), number(1 / 4)
    (0.25, 0.25, 0.25, 0.25)
    """
    try:
        if isinstance(answer, str):
            text = answer.replace(" ", "").replace(",", ".").replace("−", "-")
            answer = exact_number(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        if not isinstance(answer, bool) and math.isfinite(value := float(answer)):
            return value
    except (LudoError, TypeError, OverflowError):
        pass
    raise Wrong(f"{quoted(answer)} is not a number; write one as 2, 0.25 or 1/4.")


def near(value: SupportsFloat, wanted: SupportsFloat, tolerance: float = TOLERANCE) -> bool:
    return abs(float(value) - float(wanted)) <= tolerance + 1e-12


def choice(answer: object, among: Iterable[object]) -> str:
    """
    >>> choice(" RUM", [1, 2, "rum"]), choice(2, [1, 2, "rum"])
    ('rum', '2')
    """
    names = {_squashed(name): str(name) for name in among}
    if _squashed(answer) not in names:
        some = listed(names.values(), "or") if len(names) <= 12 else "one that the question allows"
        raise Wrong(f"{quoted(answer)} is not among the choices; give {some}.")
    return names[_squashed(answer)]


def choices(answer: object, among: Iterable[object]) -> set[str]:
    """Any number of choices: a collection, a single one, or text with commas."""
    names = list(among)
    if isinstance(answer, str):
        answer = [part for part in answer.split(",") if part.strip()]
    return {choice(part, names) for part in (answer if isinstance(answer, Iterable) else [answer])}


def mixture(answer: object, labels: Sequence[object]) -> list[float]:
    """Probabilities, as a list in the order of the labels, or a dict that may leave out zeros.

    >>> mixture({"b": 0.33, "c": "0.66"}, "abc")
    [0.0, 0.333..., 0.666...]
    """
    if isinstance(answer, Mapping):
        given = {choice(label, labels): number(share) for label, share in answer.items()}
        shares = [given.get(str(label), 0.0) for label in labels]
    elif isinstance(answer, Iterable) and not isinstance(answer, str | set):
        shares = [number(share) for share in answer]
    else:
        shares = []
    if len(shares) != len(labels):
        raise Wrong(f"Give a list or a dict with a probability for each of {listed(labels)}.")
    if min(shares) < 0:
        raise Wrong("A probability can't be negative.")
    if not near(sum(shares), 1, TOLERANCE * max(len(shares), 2)):
        raise Wrong(f"Your probabilities add up to {sum(shares):.3g}; they must add up to 1.")
    return [share / sum(shares) for share in shares]


def parts(answer: object, *names: str) -> list[Any]:
    """An answer in several parts, one for each name.

    >>> parts((3, "rum"), "Anne's card", "Bart's card")
    [3, 'rum']
    """
    if isinstance(answer, Iterable) and not isinstance(answer, str | set | Mapping):
        given = list(answer)
        if len(given) == len(names):
            return given
    raise Wrong(f"Give a list of {len(names)} things: {listed(names)}.")


def _squashed(value: object) -> str:
    return "".join(str(value).casefold().split())
