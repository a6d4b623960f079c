"""Check Ludo against a folder of Gambit's game files, and what pygambit says of them.

    python scripts/check_gambit.py FOLDER [ANSWERS.json]

The answers, by default in FOLDER.json, map each file's name to any of: players, shape,
perfect_recall, value (to the first player) and extreme_equilibria. Each file must load, agree with
them, and survive a round trip. Each matrix must also be solved.
"""

import argparse
import json
import sys
import tempfile
from collections.abc import Callable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any

from ludo import theory
from ludo.core.errors import LudoError

FACTS: dict[str, Callable[[Any], object]] = {
    "players": lambda game: len(game.players),
    "shape": lambda game: list(game.shape),
    "perfect_recall": lambda game: game.has_perfect_recall,
    "value": lambda game: theory.solve(game).payoffs[0],
    "extreme_equilibria": lambda game: len(theory.equilibria(game)),
}


def faults(file: Path, answers: dict[str, Any], scratch: Path) -> Iterator[str]:
    game = theory.read(file)
    for fact, expected in answers.items():
        found: Any = FACTS[fact](game)
        if fact == "value" and isinstance(found, float):
            agrees = abs(found - Fraction(expected)) < 1e-9
        else:
            agrees = found == (Fraction(expected) if fact == "value" else expected)
        if not agrees:
            yield f"{fact} is {found}, not {expected}"
    is_table = isinstance(game, theory.Matrix) and len(game.players) == 2
    for suffix in [file.suffix, *[".csv"] * is_table]:
        copy = scratch / f"copy{suffix}"
        theory.write(game, copy)
        if theory.read(copy) != game:
            yield f"it changes when saved as {suffix}"
    if isinstance(game, theory.Matrix) and not theory.solve(game).converged:
        yield "solve finds no equilibrium"


def main() -> int:
    parser = argparse.ArgumentParser(description="Check Ludo against Gambit's game files.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("answers", type=Path, nargs="?")
    options = parser.parse_args()
    source = options.answers or options.folder.with_suffix(".json")
    answers = json.loads(source.read_text(encoding="utf-8"))
    names = sorted({*answers, *(file.name for file in options.folder.glob("*.[ne]fg"))})
    failed = 0
    with tempfile.TemporaryDirectory() as scratch:
        for name in names:
            try:
                found = list(faults(options.folder / name, answers.get(name, {}), Path(scratch)))
            except LudoError as error:
                found = [str(error)]
            if found:
                failed += 1
                print(f"{name}: {'; '.join(found)}")
    print(f"{len(names) - failed} of {len(names)} files agree")
    return int(failed > 0 or not names)


if __name__ == "__main__":
    sys.exit(main())
