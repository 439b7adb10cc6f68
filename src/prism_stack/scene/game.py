"""A game in the Prism look, wide or upright, with its marks and controls or under a dialog."""

from functools import lru_cache

from prism_stack.app.outputs.frame import Field, Readout, Tool
from prism_stack.engine.events import Ended
from prism_stack.scene import play, upright
from prism_stack.scene.buttons import buttons_of
from prism_stack.scene.draw import Area, Box, Canvas, Drawn, Shape, Target, Text
from prism_stack.scene.effects import confetti
from prism_stack.scene.lettering import baseline
from prism_stack.scene.marks import draw_marks
from prism_stack.scene.overlay import boxes_in, is_cut
from prism_stack.scene.palette import GROUND_BOTTOM, PRISM, faded
from prism_stack.scene.replay_controls import draw_transport
from prism_stack.scene.well import well_within
from prism_stack.storage.settings import Settings

_TOOL_GAP = 6
# fill, edge, lettering
_READY, _IDLE = (PRISM.panel, PRISM.accent, PRISM.text), (PRISM.sunken, "", PRISM.secondary)


def _layout(canvas: Canvas, field: Field) -> play.PlayLayout | upright.UprightLayout:
    if canvas.is_upright:
        return upright.upright_layout(canvas, bool(field.replay_controls))
    return play.play_layout(canvas)


def well_area(canvas: Canvas, field: Field) -> Area:
    return well_within(_layout(canvas, field).well, field.rules.well)


def draw_game(canvas: Canvas, field: Field, readout: Readout, settings: Settings) -> Drawn:
    shapes = (upright if canvas.is_upright else play).draw_play(canvas, field, readout, settings)
    if field.marks:
        well = well_area(canvas, field)
        shapes += draw_marks(canvas, field.marks, well, field.view.rows)
    layout = _layout(canvas, field)
    if field.replay_controls:
        buttons = buttons_of(field.rules)
        controls = draw_transport(canvas, field.replay_controls, buttons, layout.replay_controls)
    else:
        controls = _tool_buttons(field.tools, layout.tools)
    return Drawn((*shapes, *controls.shapes), controls.targets)


def under_a_dialog(
    canvas: Canvas, field: Field, readout: Readout, settings: Settings, dialog: Drawn
) -> list[Shape]:
    """The game is dimmed, except in high contrast, and its figures stay lit if they all can."""
    ending = tuple(moment for moment in field.recent if isinstance(moment.event, Ended))
    readout = readout._replace(large="")
    hushed = field._replace(readout=readout, recent=ending, countdown="", marks=(), tools=())
    game = draw_game(canvas, hushed, readout, settings).shapes
    shapes: list[Shape] = [shape for shape in game if not isinstance(shape, Text)]
    if not settings.high_contrast:
        shapes.append(Box(*canvas.area, faded(GROUND_BOTTOM, 0.7)))
    covers = boxes_in(dialog.shapes)
    if not any(is_cut(canvas, shape, covers) for shape in game):
        shapes += [shape for shape in game if isinstance(shape, Text)]
    return [*shapes, *confetti(field.recent, canvas.area, settings.reduced_motion)]


@lru_cache(maxsize=2)
def _tool_buttons(tools: tuple[Tool, ...], space: Area) -> Drawn:
    """One that would do nothing is sunken."""
    shapes: list[Shape] = []
    targets = []
    for index, tool in enumerate(tools):
        pitch = (space.height + _TOOL_GAP) // len(tools)
        area = space._replace(y=space.y + index * pitch, height=pitch - _TOOL_GAP)
        fill, edge, color = _READY if tool.on else _IDLE
        y = baseline(area.center_y, 15)
        shapes.append(Box(*area, fill, PRISM.radius, edge))
        shapes.append(Text(area.center_x, y, tool.label, 15, color, align="center"))
        targets.append(Target(area, index))
    return Drawn(tuple(shapes), tuple(targets))
