"""The Rummy coach. The expert says which move is best, and the coach finds out why.

`judge` cuts a round into `decisions`, and makes a `choice` of each. A choice follows each move to
its `outcome`, and has `counting` work out the `facts` for it. The fact that best separates two
moves is the reason, which `reasons` puts into words, and which decides among the `habits`. The
sentence and the table are therefore made from the same figures. Where no fact separates the
moves, `play_outs` shows how they fare.
"""
