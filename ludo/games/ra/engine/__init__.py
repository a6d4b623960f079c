"""Ra's own searcher: alpha-beta compiled by numba, and held to `rules.py` by the tests.

Importing this loads neither numba nor numpy; `compiling.py` fetches them in the background.
"""

from ludo.games.ra.engine.advisor import Engine

__all__ = ["Engine"]
