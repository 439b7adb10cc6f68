"""Keeps the page's invisible controls in step with the screen. page/mirror.js makes them."""

import json
from collections.abc import Iterator
from typing import Literal, NamedTuple

from prism_stack.app.inputs.events import Hover, Input, System
from prism_stack.app.outputs.frame import Display, Frame
from prism_stack.app.outputs.page import Definition, Figures, Paragraph
from prism_stack.app.outputs.tree import Slot
from prism_stack.app.outputs.widgets import Heading, Logo, Stat, WellView
from prism_stack.frontends.web.descriptions import Element, describe, text_of
from prism_stack.scene.geometry import Area
from prism_stack.scene.presenter import ShownBox
from prism_stack.scene.stage import Stage
from prism_stack.scene.widgets.catalog import targets_of

_GAME_REFRESH_US = 500_000  # a game's figures change all the time, and are read only on request


class MirrorAction(NamedTuple):
    """What the keyboard or a screen reader did to the element with this key."""

    key: str
    does: Literal["focus", "press", "decrease", "increase"]


class _PlacedElement(NamedTuple):
    """An element, and the box of the widget that it belongs to."""

    element: Element
    box: ShownBox


class Mirror:
    """Writes a message when the elements change or there is news, and turns actions into inputs."""

    def __init__(self) -> None:
        self._placed: dict[str, _PlacedElement] = {}
        self._boxes: list[ShownBox] = []
        self._display: Display | None = None
        self._stage: Stage | None = None
        self._refreshed_us = 0
        self._scrolled_by = 0.0
        self._has_new_action = False
        self._sent: object = None
        self._screen_summary = ""

    def write(self, frame: Frame, stage: Stage, now_us: int) -> str:
        """Return the message for the frame that the stage has just drawn, or "" if none is due."""
        display, last = frame.display, self._display
        is_same_screen = (
            last is not None
            and stage is self._stage
            and (last.page_number, last.notices) == (display.page_number, display.notices)
        )
        is_due = now_us - self._refreshed_us >= _GAME_REFRESH_US and not frame.is_busy
        if is_same_screen and not (display.page or self._has_new_action or is_due):
            return ""
        self._refreshed_us, self._scrolled_by = now_us, stage.presenter.scrolled_by
        boxes = [box for box in stage.presenter.boxes if _is_described(box)]
        if is_same_screen and boxes == self._boxes:
            self._has_new_action = False
            return ""
        before, self._placed = self._placed, dict(_place_elements(display, stage, boxes))
        news = list(self._news(display, before))
        self._boxes, self._display, self._stage, self._has_new_action = boxes, display, stage, False
        content = {
            "title": _title(display),
            "isPlaying": frame.playing,
            "elements": list(_rows(self._placed, stage)),
        }
        if content == self._sent and not news:
            return ""
        self._sent = content
        return json.dumps(content | {"news": news})

    def inputs_for(self, action: MirrorAction, display: Display) -> list[Input]:
        """Return what an action means. One that was meant for an earlier screen means nothing."""
        placed, shown = self._placed.get(action.key), self._display
        if not (placed and shown and self._stage) or shown.page_number != display.page_number:
            return []
        element, box = placed
        if action.does == "focus":
            if box.in_view != box.area:
                presenter = self._stage.presenter  # it may have scrolled since it was drawn
                presenter.bring_into_view(
                    element.area.moved(0, self._scrolled_by - presenter.scrolled_by)
                )
            item = _item_of(box)
            return [] if item is None else [Hover(item)]
        self._has_new_action = True
        # An input may be a key, which must not take away the layout for fingers.
        inputs: list[Input] = list(getattr(element, action.does))
        return [*inputs, System.TOUCH_SCREEN] if display.by_touch else inputs

    def _news(
        self, display: Display, before: dict[str, _PlacedElement]
    ) -> Iterator[tuple[str, str]]:
        """Yield what to announce, each with the key of the element that it is about, if any."""
        last = self._display
        if not last or last.page_number != display.page_number:
            summary = _summary(display)
            if summary != self._screen_summary:
                yield "", summary
            self._screen_summary = summary
        elif display.page or self._has_new_action:
            for key, placed in self._placed.items():
                value = _spoken_value(placed)
                if value and (key not in before or value != _spoken_value(before[key])):
                    yield key, value
        for notice in display.notices:
            if not last or notice not in last.notices:
                yield "", notice.text


def _is_described(box: ShownBox) -> bool:
    content = box.content
    return isinstance(content, Slot) and not (box.is_covered or type(content.widget) is WellView)


def _widget_of(box: ShownBox) -> object:
    return box.content.widget if isinstance(box.content, Slot) else None


def _item_of(box: ShownBox) -> int | None:
    return box.content.id if isinstance(box.content, Slot) else None


def _title(display: Display) -> str:
    return (display.page.title if display.page else "") or display.caption or "Prism Stack"


def _summary(display: Display) -> str:
    """Say which screen this is, with the figures of a result or the question of a dialog."""
    page, sentences = display.page, [_title(display)]
    if not page and display.field and display.field.is_final:
        sentences.append("The final board")
    if page and page.style in ("result", "dialog"):
        for item in (*page.aside, *page.items):
            if isinstance(item, Figures):
                sentences += (text_of(Stat(figure)) for figure in item.figures)
            elif item in page.aside or isinstance(item, Paragraph):
                sentences.append(text_of(item))
    return ". ".join(dict.fromkeys(each.rstrip(".") for each in sentences if each))


def _spoken_value(placed: _PlacedElement) -> str:
    """Return the part of an element that is worth announcing when it changes."""
    element = placed.element
    if "valuetext" in element.states:
        return f"{element.name}: {element.states['valuetext']}"
    is_chosen_row = element.role == "option" and element.is_selected
    return element.name if is_chosen_row or isinstance(_widget_of(placed.box), Paragraph) else ""


def _place_elements(
    display: Display, stage: Stage, boxes: list[ShownBox]
) -> Iterator[tuple[str, _PlacedElement]]:
    """Yield the title and then every widget's elements, with keys that last as long as the page."""
    title, page = _title(display), display.page_number

    def shows_title(box: ShownBox) -> bool:
        widget = _widget_of(box)
        if isinstance(widget, Logo):
            return bool(display.page and display.page.style == "front")
        return isinstance(widget, Heading) and widget.text == title

    corner = Area(0, 0, 1, 1)  # for a title that there is no room to draw
    title_box = next(filter(shows_title, boxes), ShownBox("panel", corner, False, corner))
    heading = Element("heading", title, title_box.area, states={"level": 1})
    yield f"{page} title", _PlacedElement(heading, title_box)
    for number, box in enumerate(boxes):
        if isinstance(slot := box.content, Slot) and not shows_title(box):
            name = f"text {number}" if slot.id is None else f"item {slot.id}"
            for element in describe(slot, box.area, list(targets_of(slot, stage.theme, box.area))):
                yield f"{page} {name} {element.part}", _PlacedElement(element, box)


def _rows(placed: dict[str, _PlacedElement], stage: Stage) -> Iterator[dict[str, object]]:
    scale, can_scroll = stage.theme.scale, stage.presenter.can_scroll
    for key, (element, box) in placed.items():
        visible = box.in_view and element.area.within_rows_of(box.in_view)
        # Tab also stops in a long text, since that is how it scrolls there.
        is_reading_stop = can_scroll and (
            isinstance(_widget_of(box), Definition) or bool(element.cells)
        )
        yield {
            "key": key,
            "role": element.role,
            "name": element.name,
            "states": element.states,
            "container": element.container,
            "cells": element.cells,
            "box": [round(length * scale, 1) for length in visible or element.area],
            "isInView": bool(visible),
            "isTabStop": element.is_tab_stop or is_reading_stop,
            "isSelected": element.is_selected,
            "canPress": bool(element.press),
            "canAdjust": bool(element.increase),
        }
