"""Settings, themes and decks: the TOML files that a player may edit."""
