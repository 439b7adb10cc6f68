"""The layer that the window and the browser share: pointers and fingers in, a scene out."""
