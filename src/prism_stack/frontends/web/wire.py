"""What crosses between Python and the page, as JSON: scenes go out and inputs come in."""

import json
from collections.abc import Iterable
from typing import Any

from prism_stack.app.inputs.events import (
    Input,
    Key,
    KeyLabels,
    PadState,
    PadUnplugged,
    Pasted,
    Scroll,
    System,
)
from prism_stack.scene.draw import Scene, Shape, Sprite, Stamp
from prism_stack.shell import Pointer, Touch

Received = Input | Pointer | Touch

KEPT_SPRITES = 1500
KEPT_DESIGN_AREA = 4 * 1280 * 800

_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class SceneWriter:
    """Writes scenes for page/paint.js, and keeps track of the sprites that it holds."""

    def __init__(self) -> None:
        self._last: Scene | None = None
        self._numbers: dict[Sprite, int] = {}
        self._count = 0
        self._new: list[object] = []

    def write(self, scene: Scene) -> str:
        """Return the message for a scene, or an empty text if the page has it already."""
        if scene is self._last or scene == self._last:
            return ""
        self._last, self._new = scene, []
        return _to_json(
            {
                "backdrop": self._numbers.get(scene.backdrop) or self._define(scene.backdrop),
                "shapes": self._rows(scene.shapes),
                "bars": scene.bars,
                "pixelArt": scene.pixel_art,
                "sprites": self._new,
                "freed": self._free_all_but(scene) if self._new and self._is_full() else [],
            }
        )

    def _rows(self, shapes: Iterable[Shape]) -> list[tuple[object, ...]]:
        number = self._numbers.get
        return [
            ("Stamp", number(shape[0]) or self._define(shape[0]), shape[1], shape[2], shape[3])
            if isinstance(shape, Stamp)
            else (type(shape).__name__, *shape)
            for shape in shapes
        ]

    def _define(self, sprite: Sprite) -> int:
        rows = self._rows(sprite.shapes)  # first, so that a sprite follows those that it stamps
        self._count += 1
        self._numbers[sprite] = self._count
        self._new.append((self._count, sprite.width, sprite.height, rows))
        return self._count

    def _is_full(self) -> bool:
        area = sum(sprite.width * sprite.height for sprite in self._numbers)
        return len(self._numbers) > KEPT_SPRITES or area > KEPT_DESIGN_AREA

    def _free_all_but(self, scene: Scene) -> list[int]:
        shown = {scene.backdrop, *(each.sprite for each in scene.shapes if isinstance(each, Stamp))}
        return [self._numbers.pop(each) for each in list(self._numbers) if each not in shown]


def read_inputs(message: str) -> list[tuple[int, Received]]:
    """Return what page/input.js gathered, each with its time in microseconds."""
    return [(round(ms * 1000), _input(row)) for ms, *row in json.loads(message)]


def _input(row: list[Any]) -> Received:
    received: Received
    match row:
        case ["key", name, down]:
            received = Key(name, down)
        case ["labels", labels]:
            received = KeyLabels({name: _capital(letter) for name, letter in labels.items()})
        case ["mouse", phase, x, y]:
            received = Pointer(phase, x, y)
        case ["touch", phase, x, y, finger]:
            received = Touch(phase, x, y, finger)
        case ["wheel", rows]:
            received = Scroll(rows)
        case ["pad", pad, buttons, x, y, in_focus]:
            received = PadState(pad, tuple(buttons), x, y, in_focus)
        case ["unplugged", pad]:
            received = PadUnplugged(pad)
        case ["paste", text]:
            received = Pasted(text)
        case ["system", name]:
            received = System[name]
        case _:
            raise ValueError(f"the page sent an unknown input: {row}")
    return received


def _capital(letter: str) -> str:
    """The capital of ß is two letters, and is on no key."""
    return letter.upper() if len(letter.upper()) == 1 else letter
