"""Makes the scenes of the window and the browser, in the theme that each display asks for."""

from collections.abc import Callable

from prism_stack.app.outputs.frame import Display, Look
from prism_stack.scene.classic.theme import ClassicTheme
from prism_stack.scene.draw import MeasureText, Scene, Shape, Viewport
from prism_stack.scene.pixel_theme import Device, PixelTheme
from prism_stack.scene.pocket.theme import PocketTheme
from prism_stack.scene.presenter import Presenter
from prism_stack.scene.prism.theme import PrismTheme

_SHORT_NOTICE = 20  # letters
_THEMES: dict[Look, Callable[[Device], PixelTheme]] = {
    "prism": PrismTheme,
    "classic": ClassicTheme,
    "pocket": PocketTheme,
}


class Stage:
    """One theme on one device, with the presenter that lays out and paints for it."""

    def __init__(self, look: Look, device: Device) -> None:
        self.look, self.device = look, device
        self.theme = _THEMES[look](device)
        self.presenter = Presenter[Shape](self.theme)

    def scene(self, display: Display) -> Scene:
        layers = self.presenter.present(display)
        theme, boxes = self.theme, self.presenter.boxes
        layers = [theme.behind(display, boxes), *layers, theme.in_front(display, boxes)]
        return Scene(theme.backdrop(display, boxes), layers)


def stage_for(
    display: Display, viewport: Viewport, measure: MeasureText, current: Stage | None = None
) -> Stage:
    """Return a stage that suits the display, which is the current one if that still does."""
    settings = display.settings
    is_pocket_game = display.look == "pocket" and not display.page
    device = Device(
        viewport,
        measure,
        by_touch=display.by_touch,
        high_contrast=settings.high_contrast,
        reduced_motion=settings.reduced_motion,
        has_replay_controls=is_pocket_game
        and bool(display.field and display.field.replay_controls),
        has_long_notice=is_pocket_game
        and sum(len(notice.text) for notice in display.notices) > _SHORT_NOTICE,
    )
    if current and (current.look, current.device) == (display.look, device):
        return current
    return Stage(display.look, device)
