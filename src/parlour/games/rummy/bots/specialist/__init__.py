"""The expert in the basic game: low aces, no jokers or digging, and the winner scores the hands.

Training compiles most of this package with numba, so it keeps to numbers, lists and plain loops.
"""
