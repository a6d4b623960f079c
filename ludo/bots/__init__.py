"""Bots for any game, and the arena that measures them."""

from ludo.bots.advice import Advice
from ludo.bots.named import bot, simulate
from ludo.bots.search import advise

__all__ = ["Advice", "advise", "bot", "simulate"]
