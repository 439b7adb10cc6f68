"""A player that searches: what to play, and which buttons to press for it."""
