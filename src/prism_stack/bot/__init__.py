"""The built-in bot.

`search` chooses a move, and scores boards with `evaluator` and `weights`. `bot` plays that move at
once, for the library. `autopilot` plays it in real time, by the presses that `route` finds.
"""
