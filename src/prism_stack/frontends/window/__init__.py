"""The desktop window, through pygame."""
