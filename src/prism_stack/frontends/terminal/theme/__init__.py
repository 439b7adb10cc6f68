"""The theme that paints widgets as characters."""
