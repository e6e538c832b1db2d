"""What can be going on at the match screen, such as playing, a curtain, a replay or a review."""
