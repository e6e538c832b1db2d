"""Family card games in a terminal. The commands and files are public; every module is internal."""

__version__ = "1.2.0"
