"""Between the app and a real terminal: what it can show, what its keys are called, and the drivers."""
