"""The rules of play. Deterministic, and free of clocks, files and outside libraries."""
