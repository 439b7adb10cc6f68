"""The Classic look: shaded blocks, a steel wall and red lettering on black."""
