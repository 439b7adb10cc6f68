"""The Pocket look: a small picture, square or upright, in four tones."""
