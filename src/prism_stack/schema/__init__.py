"""The schema layer, which checks parsed JSON against type annotations.

Every stored file is read through it. A format declares its fields as a dataclass, narrows them
with the classes in `constraints`, and calls `reader.read_as`. This layer knows nothing of the game.
"""
