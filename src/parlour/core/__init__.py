"""Cards, the shuffle, what a game must provide, and a match. Pure: no files, no screen."""
