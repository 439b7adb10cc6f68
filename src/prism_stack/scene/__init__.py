"""A frame as a draw list, in design units."""
