"""Turns a display into a picture: one layout pass, and the themes that paint its boxes."""
