"""Reads the values of the command's flags. Each fault is an error that argparse prints."""

import argparse
import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from prism_stack.engine.arguments import whole_number
from prism_stack.engine.rulesets import CLASSIC
from prism_stack.fumen import from_fumen
from prism_stack.players.player import OutsidePlayer
from prism_stack.replay.recorded_match import MAX_NAME_LENGTH
from prism_stack.schema.constraints import Printable

_Value = TypeVar("_Value")


def number_from(lowest: int, highest: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        try:
            return whole_number("number", int(text), lowest, highest)
        except ValueError:
            message = f"choose a whole number from {lowest} to {highest}"
            raise argparse.ArgumentTypeError(message) from None

    return parse


def parse_bot(text: str) -> str | OutsidePlayer:
    from prism_stack.players.bot_argument import parse_bot  # Most runs never need its imports.

    try:
        return parse_bot(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def parse_lesson(text: str) -> str:
    from prism_stack.learn.course import all_lessons  # Most runs never read the course.

    if (lesson_id := text.strip().lower()) not in all_lessons():
        raise argparse.ArgumentTypeError("there is no such lesson. List them: prism-stack lessons")
    return lesson_id


def parse_fumen(text: str) -> str:
    try:
        from_fumen(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return text


def parse_size(text: str) -> tuple[int, int]:
    try:
        width, height = map(int, text.lower().replace("×", "x").split("x"))
        CLASSIC.resized(width, height)
    except ValueError:
        raise argparse.ArgumentTypeError(
            "give width x height, from 4x3 to 40x60, such as 10x20"
        ) from None
    return width, height


def parse_folder(text: str) -> Path:
    if not text:
        raise argparse.ArgumentTypeError("name a folder")
    return Path(os.path.expanduser(text))  # noqa: PTH111 - Path's own raises for an unknown user


def parse_name(text: str) -> str:
    if not Printable(MAX_NAME_LENGTH).allows(text.strip()):
        raise argparse.ArgumentTypeError(f"a name is {Printable(MAX_NAME_LENGTH)}")
    return text.strip()


def checked_by(parse: Callable[[str], _Value]) -> Callable[[str], _Value]:
    """Let argparse show the message of a parser's `ValueError`."""

    def checked(text: str) -> _Value:
        try:
            return parse(text.strip())
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return checked
