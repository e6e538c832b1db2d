"""Matches in play and who plays them. Nothing here draws, or talks to a terminal."""
