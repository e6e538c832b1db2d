"""The match log on disk: reading it, and appending to it safely."""
