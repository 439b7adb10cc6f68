"""The coach, which measures how a game was played and never changes it.

`stats` and `finesse` count statistics during play. `review` goes through a replay afterwards: it
splits the game into `turns`, runs an `analysis` of the doubtful ones, and gives `reasons`.
"""
