"""What is kept between runs: preferences and records, on a store of named blobs."""
