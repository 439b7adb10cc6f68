"""The Prism theme: light through glass, with facets, cut corners and gems."""
