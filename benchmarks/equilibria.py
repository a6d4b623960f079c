"""All the extreme equilibria of random 8 x 8 games, beside pygambit and Nashpy.

    python benchmarks/equilibria.py [--games 5] [--size 8]

Each solver gets the same games, already built, and is timed in CPU seconds. The run fails if a
target is missed, or if Ludo and pygambit's exact mode find different equilibria.
"""

import argparse
import sys
import time
import warnings
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

import nashpy
import numpy as np
import pygambit

from ludo import theory

TARGETS = {"pygambit, exact": 30, "pygambit, floats": 1, "Nashpy, vertex enumeration": 100}


def solvers(a: Any, b: Any) -> dict[str, Callable[[], Any]]:
    gambit = partial(pygambit.nash.enummixed_solve, pygambit.StrategicGame.from_arrays(a, b))
    nash = nashpy.Game(a, b)
    return {
        "Ludo": partial(theory.equilibria, theory.Matrix(a, b)),
        "pygambit, exact": lambda: gambit(rational=True).equilibria,
        "pygambit, floats": lambda: gambit(rational=False).equilibria,
        "Nashpy, vertex enumeration": lambda: list(nash.vertex_enumeration()),
    }


def timed(solve: Callable[[], Any]) -> tuple[float, Any]:
    """The mean time of a call, which is repeated if it is too quick to time well."""
    start, calls = time.process_time(), 0
    while True:
        found, calls = solve(), calls + 1
        if (spent := time.process_time() - start) > 0.1:
            return spent / calls, found


def agree(ours: Any, gambits: Any) -> bool:
    theirs = [
        tuple(tuple(map(Fraction, dict(mixture).values())) for mixture in profile)
        for profile in gambits
    ]
    return sorted(found.strategies for found in ours) == sorted(theirs)


def main() -> int:
    parser = argparse.ArgumentParser(description="Time theory.equilibria beside its peers.")
    parser.add_argument("--games", type=int, default=5)
    parser.add_argument("--size", type=int, default=8)
    options = parser.parse_args()
    warnings.simplefilter("ignore", RuntimeWarning)  # Nashpy divides by zero.
    seconds = dict.fromkeys(["Ludo", *TARGETS], 0.0)
    counts = dict.fromkeys(seconds, 0)
    passed = True
    for seed in range(options.games):
        a, b = np.random.default_rng(seed).integers(0, 1000, (2, options.size, options.size))
        results = {}
        for name, solve in solvers(a, b).items():
            spent, results[name] = timed(solve)
            seconds[name] += spent
            counts[name] += len(results[name])
        if not agree(results["Ludo"], results["pygambit, exact"]):
            passed = False
            print(f"Seed {seed}: Ludo and pygambit disagree")
    print(f"{options.games} games of {options.size} x {options.size}, with payoffs from 0 to 999")
    print(f"{'Solver':28}{'Found':>6}{'ms a game':>11}{'Ludo is':>10}{'Target':>8}")
    for name, spent in seconds.items():
        line = f"{name:28}{counts[name]:6}{1000 * spent / options.games:11.1f}"
        if name in TARGETS:
            ratio = spent / seconds["Ludo"]
            passed &= ratio >= TARGETS[name]
            line += f"{ratio:8.1f} x{TARGETS[name]:6} x"
        print(line)
    return int(not passed)


if __name__ == "__main__":
    sys.exit(main())
