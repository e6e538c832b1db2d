"""Plays as `steady` does until the value network is fitted."""

from parlour.bots.rummy.steady import choose

__all__ = ["choose"]
