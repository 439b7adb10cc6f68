"""A display as a grid of character cells."""
