"""The coach, which measures how a game was played and never changes it.

`stats` and `finesse` count statistics during play. `review` goes through a replay afterwards. It
splits the game into `turns`, and finds the `harms` that the game itself shows, most of them by
following `covered_cells`. A harm becomes one of the `findings` only if the `better_move` would
have avoided it. `sentences` puts that into words, and `highlights` has the praise.
"""
