"""Hands a display to the look that it asks for."""

from importlib import import_module

from prism_stack.app.outputs.frame import Display, Look
from prism_stack.scene.draw import Canvas, Scene

# Loaded when first shown, so that the first picture does not wait for looks that it has no use for.
_MODULES: dict[Look, str] = {"prism": "prism", "classic": "classic.look", "pocket": "pocket.look"}


def draw_display(canvas: Canvas, display: Display) -> Scene:
    look = import_module(f"prism_stack.scene.{_MODULES[display.look]}")
    scene: Scene = look.draw_display(canvas, display)
    return scene
