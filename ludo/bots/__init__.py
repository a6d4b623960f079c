"""Bots for any game, and the arena that measures them."""

from ludo.bots.named import bot, simulate

__all__ = ["bot", "simulate"]
