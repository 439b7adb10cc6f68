"""The clocks from which themes animate a new page and a new selection."""

from prism_stack.app.outputs.frame import SETTLED_MS

_SELECTION_SETTLED_MS = 120


class PageMotion:
    """Counts the time since the page on show appeared, and since its selection last moved."""

    def __init__(self) -> None:
        self.page_number = 0
        self._page: object = None
        self._selected: int | None = None
        self._page_us = self._selection_us = 0

    @property
    def age_ms(self) -> int:
        return min(self._page_us // 1000, SETTLED_MS)

    @property
    def selection_age_ms(self) -> int:
        age_ms = self._selection_us // 1000
        return age_ms if age_ms < _SELECTION_SETTLED_MS else SETTLED_MS

    def advance(self, elapsed_us: int) -> None:
        self._page_us += elapsed_us
        self._selection_us += elapsed_us

    def follow(self, page: object, selected: int | None, is_still: bool) -> None:
        """Take note of what is on show. `page` is anything that tells one page from another."""
        if page != self._page:
            self.page_number += 1
            self._page_us = 0
        if (page, selected) != (self._page, self._selected):
            self._selection_us = 0
        if is_still:
            self._page_us = self._selection_us = SETTLED_MS * 1000
        self._page, self._selected = page, selected
