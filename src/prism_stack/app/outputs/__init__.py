"""What the app hands to a front end: plain values that describe one frame."""
