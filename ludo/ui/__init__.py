"""Boards, charts and widgets. They know scenes and the protocol, and no game."""

from ludo.ui.board import Board, plot
from ludo.ui.canvas import Canvas, show
from ludo.ui.charts import bars, chart, lines
from ludo.ui.disputes import readings, referee
from ludo.ui.editor import matrix_editor
from ludo.ui.explorer import explore
from ludo.ui.game_review import review
from ludo.ui.induction import rollback
from ludo.ui.matrices import best_response_diagram, payoff_diagram, simplex
from ludo.ui.play_table import play
from ludo.ui.puzzle_table import puzzles
from ludo.ui.rule_tour import walkthrough
from ludo.ui.tree_plots import convergence, plot_tree

__all__ = [
    "Board",
    "Canvas",
    "bars",
    "best_response_diagram",
    "chart",
    "convergence",
    "explore",
    "lines",
    "matrix_editor",
    "payoff_diagram",
    "play",
    "plot",
    "plot_tree",
    "puzzles",
    "readings",
    "referee",
    "review",
    "rollback",
    "show",
    "simplex",
    "walkthrough",
]
