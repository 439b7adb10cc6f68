"""The synthesis of music and sound effects. A front end plays the samples."""
