"""The expert under any house rules. It asks the engine what is legal, so it serves every mix."""
