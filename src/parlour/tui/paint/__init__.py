"""Drawing on a grid of cells: cards, hands, seats and charts. Nothing here knows a rule."""
