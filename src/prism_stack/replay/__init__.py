"""Replays: recording a game, storing it as a `.prism` file, and playing it again."""
