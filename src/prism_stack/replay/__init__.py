"""Recording a game, keeping it as a file, and playing it again. Knows nothing of screens."""
