"""Between the app and a real terminal: what it can show, its keys, and the drivers."""
