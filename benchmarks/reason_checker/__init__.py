"""Checks what the coach says against the position, with no help from Parlour's own code.

Nothing here imports Parlour. It is given what a person could be given: the lines of a log, the
position as `parlour show --json` prints it, and a move as `parlour review --json` prints it. It
has its own cards and its own rules for melds, written from the rules as the manual states them.
"""
