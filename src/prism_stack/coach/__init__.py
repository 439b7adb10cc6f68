"""Measures how a game was played. Reads the engine and changes nothing in it."""
