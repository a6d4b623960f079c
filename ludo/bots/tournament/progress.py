"""A progress bar that leaves nothing behind, so that a notebook's outputs are always the same."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from html import escape

from tqdm import tqdm

PATIENCE = 0.5
"""Seconds before a bar appears, and between its updates in a notebook."""


@contextlib.contextmanager
def progress(games: int, shown: bool) -> Iterator[Callable[[], object]]:
    """Gives the function to call after each game."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shown and hasattr(shell, "kernel"):
        yield from _in_notebook(games)
        return
    hidden = None if shown else True  # None hides it unless there is a terminal.
    with tqdm(total=games, unit=" games", leave=False, delay=PATIENCE, disable=hidden) as bar:
        yield bar.update


def _in_notebook(games: int) -> Iterator[Callable[[], object]]:
    from IPython.display import display

    # An output that starts and ends empty. tqdm's own widget would leave its text there.
    output = display({}, raw=True, display_id=True)
    started = drawn = time.monotonic()
    done = 0

    def advance() -> None:
        nonlocal done, drawn
        done += 1
        if (now := time.monotonic()) - drawn >= PATIENCE:
            drawn = now
            layout = "{n:,} of {total:,} games, {remaining} to go"
            text = tqdm.format_meter(done, games, now - started, bar_format=layout)
            bar = f'<progress value="{done}" max="{games}"></progress> {escape(text)}'
            output.update({"text/html": bar, "text/plain": text}, raw=True)

    try:
        yield advance
    finally:
        output.update({}, raw=True)
