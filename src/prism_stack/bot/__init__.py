"""The built-in bot.

`search` chooses a move, and scores boards with `evaluator` and `weights`. `bot` plays that move at
once, for the library. `autopilot` plays it in real time, by the presses that `route` finds.

`ladder` lists the bots for Versus. `decision` chooses a move in a bot's style, by `versus_search`.
`pilot` plays it in real time, by the buttons that `presses` finds.
"""
