"""Writes a match as one web page, which opens offline.

The page knows no rules. `film.py` paints every position with the game's own board, `document.py`
puts the pictures in a page with `player.js`, and `saving.py` offers all that in the app.
"""
