"""A prediction, made before the theory and then not changed."""

from collections.abc import Sequence, Sized
from functools import partial
from html import escape

import ipywidgets as widgets

from ludo.core import LudoError
from ludo.core.markup import note
from ludo.ui.parts import Frame, button, row


def predict(question: str, choices: Sequence[object]) -> "Prediction":
    """A question with a button for each choice. The first one pressed stands."""
    if isinstance(choices, str) or not isinstance(choices, Sized) or len(choices) < 2:
        raise LudoError("A prediction needs a list of two or more choices")
    return Prediction(str(question), [str(choice) for choice in choices])


class Prediction(Frame):
    def __init__(self, question: str, choices: list[str]) -> None:
        self.choice: str | None = None
        self._buttons = [button(text, partial(self._commit, text)) for text in choices]
        self._receipt = widgets.HTML()
        asked = widgets.HTML(f"<h3>Your prediction</h3><p>{escape(question)}</p>")
        super().__init__(f"Predict: {question}", asked, row(*self._buttons), self._receipt)

    def _commit(self, choice: str) -> None:
        if self.choice is None:
            self.choice = choice
            for each in self._buttons:
                each.disabled = True
            self._receipt.value = note(f"You predicted: {choice}. Read on to find out.")
