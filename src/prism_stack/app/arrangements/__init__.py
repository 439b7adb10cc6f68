"""Functions that arrange a page or a game as a tree: wide, upright and low."""
