"""The names of the window's keys, and the labels that the player's layout prints on them.

A key is named after its position on a US keyboard, so bindings stay in place on any layout.
"""

from string import ascii_lowercase

import pygame

# These tables map SDL's scancodes, which are the USB usage numbers, to the app's key names. Each
# `enumerate` numbers a run of keys from the scancode of its first key.
_CHARACTER_KEYS = {
    **dict(enumerate(ascii_lowercase + "1234567890", 4)),
    **dict(enumerate("-=[]\\", 45)),
    **dict(enumerate(";'`,./", 51)),
}
KEY_NAMES = {
    **_CHARACTER_KEYS,
    **dict(enumerate(("enter", "escape", "backspace", "tab", "space"), 40)),
    **{57 + number: f"f{number}" for number in range(1, 13)},
    **dict(enumerate(("insert", "home", "page up", "delete", "end", "page down"), 73)),
    **dict(enumerate(("right", "left", "down", "up"), 79)),
    **{84 + n: f"keypad {key}" for n, key in enumerate([*"/*-+", "enter", *"1234567890."])},
    **dict(enumerate(("left ctrl", "left shift", "left alt"), 224)),
    **dict(enumerate(("right ctrl", "right shift", "right alt"), 228)),
}
_MODIFIERS = {
    pygame.KMOD_LCTRL: "left ctrl",
    pygame.KMOD_RCTRL: "right ctrl",
    pygame.KMOD_LALT: "left alt",
    pygame.KMOD_RALT: "right alt",
    pygame.KMOD_GUI: "super",  # also called Cmd, or the Windows key
}
_ALPHABET_CODE_POINTS = range(0x21, 0x700)  # Latin to Arabic
_SCANCODES = 512


def held_modifiers(press: pygame.Event) -> list[str]:
    """Name the Ctrl, Alt and Super keys that were down at a key press."""
    return [name for mask, name in _MODIFIERS.items() if press.mod & mask]


def is_paste(press: pygame.Event) -> bool:
    """Whether this is Ctrl+V or Cmd+V. On a non-Latin layout, V is found by its position."""
    is_latin = pygame.K_a <= press.key <= pygame.K_z
    is_v = press.key == pygame.K_v if is_latin else press.scancode == pygame.KSCAN_V
    return bool(is_v and press.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI))


def printed_labels() -> dict[str, str]:
    """Return the character on each key that has one, by the key's name."""
    # pygame can only find a character's scancode, and only as an index into this kind of tuple.
    scancode_of = pygame.key.ScancodeWrapper(range(_SCANCODES))  # type: ignore[arg-type]
    labels = {}
    for code in _ALPHABET_CODE_POINTS:
        if name := _CHARACTER_KEYS.get(scancode_of[code]):
            capital = chr(code).upper()
            labels[name] = capital if len(capital) == 1 else chr(code)
    return labels
