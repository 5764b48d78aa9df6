"""Old names, until the adapters use the new ones."""

from fourply.players.bot import make_bot
from fourply.players.weights import WeightsBot as SearchBot

__all__ = ["SearchBot", "make_bot"]
