"""Shows a canvas in a web browser, for a guest's page and for an exported match.

`cells.py` turns a canvas into JSON, and `grid.js` and `glyphs.js` paint that JSON.
"""

from pathlib import Path

FOLDER = Path(__file__).parent
