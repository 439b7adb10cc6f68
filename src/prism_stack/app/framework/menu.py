"""The base class of menus: how keys and the pointer operate the items of a page."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TypeVar

from prism_stack.app.framework.screen import Context, RepeatingScreen
from prism_stack.app.inputs.events import Click, Paint, Pointing, Scroll, Slide
from prism_stack.app.inputs.keymap import Command
from prism_stack.app.outputs.page import (
    Button,
    Card,
    Choice,
    Control,
    Hint,
    Page,
    Slider,
    Tab,
    Toggle,
    shares_a_row,
)
from prism_stack.app.outputs.ui_events import UiEvent

_Value = TypeVar("_Value")


class Menu(RepeatingScreen, ABC):
    """A screen that is a page of controls. A subclass describes the page in `compose`."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        # What Enter does on a slider or a choice, in a menu that leads up to one action.
        self.default_action: Callable[[], None] | None = None
        self._chosen = 0  # counted among the controls only

    @abstractmethod
    def compose(self) -> Page:
        """Build the page. It is built whenever it is needed, so it is never out of date."""

    def back(self) -> None:
        self.navigation.close()

    def back_and_then(self, action: Callable[[], object]) -> None:
        self.back()
        action()

    def page(self) -> Page | None:
        page = self.compose()
        return page._replace(selected=self._selected_index(page))

    def hints(self) -> tuple[Hint, ...]:
        hint, page = self.keys.hint, self.compose()
        adjusts = any(isinstance(item, Slider | Choice) for item in page.items)
        return (
            self.choosing_hint(page),
            *([hint("Adjust", Command.LEFT, Command.RIGHT)] if adjusts else []),
            hint("Select", Command.CONFIRM),
            hint("Back", Command.BACK),
        )

    def choosing_hint(self, page: Page) -> Hint:
        in_one_row = all(map(shares_a_row, _controls(page).values()))
        directions = (Command.LEFT, Command.RIGHT) if in_one_row else (Command.UP, Command.DOWN)
        return self.keys.hint("Choose", *directions)

    def key_down(self, key: str) -> None:
        means = self.keys.means
        self.release_keys()
        if step := self.keys.step(key, Command.UP, Command.DOWN):
            self._choose((self._chosen + step) % len(_controls(self.compose())))
        elif step := self.keys.step(key, Command.LEFT, Command.RIGHT):
            self.key_repeat.hold(key, lambda: self._adjust(step, repeated=True))
            self._adjust(step)
        elif means(key, Command.CONFIRM):
            adjustable = isinstance(self.control(), Slider | Choice)
            if adjustable and self.default_action:
                self.default_action()
            else:
                self._activate()
        elif means(key, Command.BACK):
            self.back()
        elif step := self.keys.step(key, Command.PREVIOUS_PAGE, Command.NEXT_PAGE):
            self._change_tab(step)
        elif means(key, Command.NEXT_TAB):
            self._change_tab(1)

    def _change_tab(self, step: int) -> None:
        if tabs := list(_tabs(self.compose()).values()):
            self.open_tab(step_through(tabs, next(tab for tab in tabs if tab.is_open), step))

    def open_tab(self, tab: Tab) -> None:
        tab.on_press()
        self._chosen = 0
        self.services.emit(UiEvent.MENU_MOVE)

    def point(self, pointing: Pointing) -> None:
        page = self.compose()
        controls = _controls(page)
        if isinstance(pointing, Click) and (tab := _tabs(page).get(pointing.item)):
            self.open_tab(tab)
        if isinstance(pointing, Scroll | Paint) or pointing.item not in controls:
            return
        self._choose(list(controls).index(pointing.item))
        control = controls[pointing.item]
        if isinstance(pointing, Slide) and isinstance(control, Slider):
            self._slide(control, round(pointing.fraction * control.steps))
        elif isinstance(pointing, Click) and pointing.step:
            self._adjust(pointing.step)
        elif isinstance(pointing, Click):
            self._activate()

    def control(self) -> Control:
        """The item that is chosen now."""
        page = self.compose()
        return _controls(page)[self._selected_index(page)]

    def _selected_index(self, page: Page) -> int:
        indexes = list(_controls(page))
        return indexes[min(self._chosen, len(indexes) - 1)]

    def _choose(self, number: int) -> None:
        if number != self._chosen:
            self._chosen = number
            self.services.emit(UiEvent.MENU_MOVE)

    def _activate(self) -> None:
        match self.control():
            case Button(on_press=on_press):
                on_press()
            case Toggle(on=on, set=set_to):
                set_to(not on)
            case Choice(step=step):
                step(1)
            case Slider():
                return
        self.services.emit(UiEvent.MENU_CONFIRM)

    def _adjust(self, step: int, repeated: bool = False) -> None:
        page = self.compose()
        index = self._selected_index(page)
        control = _controls(page)[index]
        match control:
            case Slider():
                self._slide(control, control.position + step)
            case Choice(step=go) | Card(option=Choice(step=go)):
                go(step)
                self.services.emit(UiEvent.MENU_MOVE)
            case Toggle() if not repeated:
                self._activate()
            case Button(inline=True) if not repeated:
                neighbour = _controls(page).get(index + step)
                if isinstance(neighbour, Button) and neighbour.inline:
                    self._choose(self._chosen + step)

    def _slide(self, slider: Slider, position: int) -> None:
        position = min(max(position, 0), slider.steps)
        if position != slider.position:
            slider.set(position)
            self.services.emit(UiEvent.MENU_MOVE)


def _controls(page: Page) -> dict[int, Control]:
    """The items that can be chosen, by their places on the page."""
    return {
        index: item
        for index, item in enumerate(page.items)
        if isinstance(item, Control) and (not isinstance(item, Button) or item.enabled)
    }


def _tabs(page: Page) -> dict[int, Tab]:
    return {index: item for index, item in enumerate(page.items) if isinstance(item, Tab)}


def step_through(values: Sequence[_Value], value: _Value, step: int) -> _Value:
    """Return the value before or after `value`, going round at the ends."""
    return values[(values.index(value) + step) % len(values)]
