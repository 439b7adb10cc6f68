"""The desktop front end, which uses pygame.

`loop` runs it, and `window` translates its events. `painter` paints scenes with the surfaces that
`shape_cache` keeps and that `rasterize` and `fonts` draw.
"""
