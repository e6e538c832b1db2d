"""Drawing on a grid of cells: cards, hands, seats and charts. Nothing here holds a rule or any state."""
