"""The way in over SSH: logging in, a guest's terminal, and the few commands that are answered."""
