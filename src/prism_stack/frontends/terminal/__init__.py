"""The terminal front end.

`loop` runs it. Input goes from `console` through `sequences` to `keyboard`. For output, `layout`
draws on a grid of `cells`, and `painter` turns the grid into escape codes.
"""
