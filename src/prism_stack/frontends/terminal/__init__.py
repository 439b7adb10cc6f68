"""The game in a terminal, through blessed."""
