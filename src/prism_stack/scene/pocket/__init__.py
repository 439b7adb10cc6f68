"""The Pocket look: a picture of 256 by 256 pixels in four tones."""
