"""The Rummy coach, which takes its numbers from the expert."""
