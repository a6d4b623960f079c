"""Boards, charts and widgets. They know scenes and the protocol, and no game."""

from ludo.ui.board import Board, plot
from ludo.ui.canvas import Canvas, show
from ludo.ui.charts import bars, chart, lines
from ludo.ui.disputes import readings, referee
from ludo.ui.play import play
from ludo.ui.walkthrough import walkthrough

__all__ = [
    "Board",
    "Canvas",
    "bars",
    "chart",
    "lines",
    "play",
    "plot",
    "readings",
    "referee",
    "show",
    "walkthrough",
]
