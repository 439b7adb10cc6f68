"""What the Learn tab teaches with, apart from its screens.

An `exercise` is a position with some `objectives`, and an answer from which `hints` are made. The
`course` reads lessons, which are a few exercises each, from the files in `lessons/`. `puzzles`
makes exercises from the coach's findings, and `daily` sets each date's challenge.
"""
