"""The expert under any house rules. It works through the engine's own rules."""
