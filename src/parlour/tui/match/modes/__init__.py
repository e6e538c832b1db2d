"""What can be going on at the match screen: playing, a curtain, a replay, a review. It holds several at once."""
