"""Rummy's five levels. Each is a module whose `choose` turns a seat's view into one action."""
