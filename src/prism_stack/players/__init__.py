"""Players: any function from a game to a placement, and the ways in which one can play.

`player` says what a player is. `arena` has two of them fight unseen, and `player_pilot` presses the
buttons for one in real time. `python_player` and `tbp_client` run a player in another process, by
way of `program`. `tbp_server` offers one to another game.
"""
