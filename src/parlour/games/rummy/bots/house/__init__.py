"""The expert under any house rules. It works through the engine's own rules, and has a network for each scoring."""
