"""Bots for any game, and the arena that measures them."""

from ludo.bots.advice import Advice
from ludo.bots.named import bot, simulate
from ludo.bots.search import advise
from ludo.bots.tournament.run import arena

__all__ = ["Advice", "advise", "arena", "bot", "simulate"]
