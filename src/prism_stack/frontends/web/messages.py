"""The JSON messages between Python and the page: scenes go out, and inputs come in."""

import json
from collections.abc import Iterable
from itertools import chain, repeat
from typing import Any, NamedTuple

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
from prism_stack.frontends.web.mirror import MirrorAction
from prism_stack.scene.draw import Layer, Scene, Shape, Sprite, Stamp
from prism_stack.shell.pointer import Pointer
from prism_stack.shell.touch import Touch

PageInput = Input | Pointer | Touch

MAX_SPRITES = 1500
MAX_SPRITE_AREA = 4 * 1280 * 800

_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class TimedInput(NamedTuple):
    """An input from the page, and when it happened."""

    at_us: int
    input: PageInput | MirrorAction


class SceneWriter:
    """An encoder of scenes for page/paint.js, which sends only the shapes that have changed.

    It sends each sprite once and refers to it by an id afterwards. When the page holds too many
    sprites, a message also lists the ids that it can free.
    """

    def __init__(self) -> None:
        self._last: Scene | None = None
        self._sprite_ids: dict[Sprite, int] = {}
        self._sprite_area = 0.0
        self._last_id = 0
        self._new_sprites: list[object] = []

    def write(self, scene: Scene) -> str:
        """Return the message for a scene, or an empty text if the page has it already."""
        last, self._last, self._new_sprites = self._last, scene, []
        if scene is last:
            return ""
        old_layers = chain(last.layers if last else (), repeat(()))
        changed = {
            number: self._edit(old, layer)
            for number, (layer, old) in enumerate(zip(scene.layers, old_layers, strict=False))
            if layer is not old and layer != old
        }
        if last and not changed and scene == last:
            return ""
        return _to_json(
            {
                "backdrop": self._id_of(scene.backdrop),
                "layerCount": len(scene.layers),
                "changed": changed,
                "sprites": self._new_sprites,
                "freed": self._free_all_but(scene) if self._new_sprites and self._is_full() else [],
            }
        )

    def _edit(self, old: Layer, new: Layer) -> tuple[int, int, list[tuple[object, ...]]]:
        """Return where a layer first differs, how many shapes go there, and those that come."""
        start, old_end, new_end = 0, len(old), len(new)
        shortest = min(old_end, new_end)
        while start < shortest and old[start] == new[start]:
            start += 1
        while old_end > start < new_end and old[old_end - 1] == new[new_end - 1]:
            old_end, new_end = old_end - 1, new_end - 1
        return start, old_end - start, self._rows(new[start:new_end])

    def _rows(self, shapes: Iterable[Shape]) -> list[tuple[object, ...]]:
        """Return each shape as its kind and its fields, with an id in place of a sprite."""
        rows: list[tuple[object, ...]] = []
        for shape in shapes:
            if isinstance(shape, Stamp):
                sprite, x, y, alpha = shape
                rows.append(("Stamp", self._id_of(sprite), x, y, alpha))
            else:
                rows.append((type(shape).__name__, *shape))
        return rows

    def _id_of(self, sprite: Sprite) -> int:
        return self._sprite_ids.get(sprite) or self._define(sprite)

    def _define(self, sprite: Sprite) -> int:
        """Add a sprite to the message that is being written, and return its new id."""
        rows = self._rows(sprite.shapes)  # first, so that the sprites inside it are sent ahead
        self._sprite_area += sprite.width * sprite.height
        self._last_id += 1
        self._sprite_ids[sprite] = self._last_id
        self._new_sprites.append((self._last_id, sprite.width, sprite.height, rows))
        return self._last_id

    def _is_full(self) -> bool:
        return len(self._sprite_ids) > MAX_SPRITES or self._sprite_area > MAX_SPRITE_AREA

    def _free_all_but(self, scene: Scene) -> list[int]:
        shown = {scene.backdrop, *(each.sprite for each in scene.shapes if isinstance(each, Stamp))}
        self._sprite_area = sum(sprite.width * sprite.height for sprite in shown)
        return [self._sprite_ids.pop(each) for each in list(self._sprite_ids) if each not in shown]


def read_inputs(message: str) -> list[TimedInput]:
    """Decode the inputs that page/input.js has gathered."""
    return [TimedInput(round(ms * 1000), _parse_input(row)) for ms, *row in json.loads(message)]


def _parse_input(row: list[Any]) -> PageInput | MirrorAction:
    received: PageInput | MirrorAction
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
        case ["mirror", key, does]:
            received = MirrorAction(key, does)
        case ["system", name]:
            received = System[name]
        case _:
            raise ValueError(f"the page sent an unknown input: {row}")
    return received


def _capital(letter: str) -> str:
    """Return a letter in upper case, unless that takes two letters, as it does for ß."""
    return letter.upper() if len(letter.upper()) == 1 else letter
