"""Matches between bots, built-in or outside, and how they came out."""
