"""The rules of play. The engine is deterministic, and uses no clock, file or outside library.

Start at `game`, which handles buttons and time, and `playfield`, which moves pieces and clears
rows. `placement_playfield` plays a whole piece at a time. A game is configured by `rules`,
`handling` and `goals`, and reports through `events` and `view`. `bitboard` and `movegen` are the
fast board and move generator underneath, and `key_search` finds the buttons for a move. `match`
carries `garbage` between the games of a round of Versus.
"""
