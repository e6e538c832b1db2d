"""The one screen for a match, the modes that it holds, and the board that a game puts on it."""
