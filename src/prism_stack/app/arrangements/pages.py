"""The arrangements of menus, one for each style of page."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

from prism_stack.app.arrangements.chrome import Chrome
from prism_stack.app.arrangements.game import game_tree
from prism_stack.app.arrangements.game_parts import (
    captioned_well,
    with_headroom,
)
from prism_stack.app.arrangements.learning import editor_tree, exercise_tree, preview_panel
from prism_stack.app.arrangements.study import study_tree
from prism_stack.app.outputs.frame import Field
from prism_stack.app.outputs.page import (
    Award,
    Button,
    Chart,
    Comparisons,
    Control,
    Definition,
    Figures,
    Item,
    Listing,
    Note,
    Page,
    Paragraph,
    RungCard,
    Tab,
    Table,
    Toggle,
    rows_of,
    shares_a_row,
)
from prism_stack.app.outputs.tree import (
    Align,
    Flow,
    Node,
    Overlay,
    Responsive,
    Sized,
    Slot,
    Stack,
    Width,
    Wrapper,
    column,
    fill,
    grow,
    lowered,
    optional,
    panel,
    row,
    scroll,
    shrink,
)
from prism_stack.app.outputs.widgets import Heading, Logo, Stat, TableRow, WellView

_MEDAL_APPEARS_MS = 250
_DETAILS_APPEAR_MS = 500
_MOST_ROWS_WITH_TITLE = 12


def standard_tree(page: Page | None, field: Field | None, chrome: Chrome) -> Node:
    """Arrange a screen's page and game in the way that the page's style asks for."""
    if page is None:
        assert field, "a screen must show a page or a game"
        if field.brief:
            return exercise_tree(field, field.brief, chrome)
        if field.readout:
            return game_tree(field, field.readout, chrome)
        return _in_chrome(Align(captioned_well(field, chrome.tint)), chrome)
    match page.style:
        case "front":
            return _front(page, field, chrome)
        case "sheet":
            return _sheet(page, field, chrome)
        case "dialog":
            return _dialog(page, field, chrome)
        case "result":
            return _result(page, chrome)
        case "study":
            assert field, "a study stands beside a board"
            return _study(page, field, chrome)
        case "editor":
            assert field, "an editor has a board"
            return editor_tree(field, _rows(page), chrome)


def _in_chrome(body: Node, chrome: Chrome) -> Node:
    return Responsive(chrome.around(body), chrome.beside(body), chrome.beside(body))


def _front(page: Page, field: Field | None, chrome: Chrome) -> Node:
    if not field and not page.aside:
        body = Align(column(Slot(Logo()), Align(Sized(column(*_rows(page)), "side")), gap=3))
        return _in_chrome(body, chrome._replace(caption=""))
    # The tabs stay at the top, however long the open one is.
    logo, (tabs, *rest) = Slot(Logo()), _rows(page)
    cards = scroll(column(*rest))
    low_logo = None if chrome.hints is None else logo  # a phone on its side has no room for it
    menu, low_menu = (Sized(column(top, tabs, fill(cards)), "menu") for top in (logo, low_logo))
    if field:
        bare_well = optional(Align(Slot(WellView(field, chrome.tint))))
        wide_body = _wide_front(page, field, chrome, tabs, rest)
        bodies = wide_body, menu, row(low_menu, bare_well, gap=2)
    else:  # a lesson's preview stands in place of the bot's game
        preview = optional(Sized(preview_panel(page.aside), "pair"))
        content = Align(row(grow(Sized(cards, "menu")), preview, gap=3), "stretch", "start")
        bodies = Sized(_under_logo(tabs, content), "front"), menu, row(low_menu)
    wide, upright, low = (chrome.beside(Align(body, down="stretch")) for body in bodies)
    return Responsive(wide, upright, low)


def _under_logo(tabs: Node, content: Node) -> Node:
    return lowered(column(Align(Slot(Logo()), "start"), tabs, fill(content)), gap=4)


def _wide_front(page: Page, field: Field, chrome: Chrome, tabs: Node, cards: list[Node]) -> Node:
    """The menu, the bot's game, and a column with the player's best over today's challenge."""
    if type(next(item for item in page.items if not isinstance(item, Tab))) is Button:
        # The offer to a newcomer stands beside the tabs, where it pushes no card out of sight.
        offer, *cards = cards
        tabs = row(fill(tabs), Align(Sized(offer, "narrow"), down="start"))
    menu = Sized(_under_logo(tabs, scroll(column(*cards))), "menu")
    well = Sized(Align(captioned_well(field, chrome.tint), down="start"), "narrow")
    *best, today = page.aside
    assert isinstance(today, Note), "today's challenge comes last"
    panels = column(panel(_aside(page._replace(aside=tuple(best)))), _note(today, 0), gap=2)
    side = with_headroom(Align(Sized(panels, "side"), down="start"))
    return row(menu, optional(lowered(well, gap=4)), optional(lowered(side, gap=4)), gap=4)


def _sheet(page: Page, field: Field | None, chrome: Chrome) -> Node:
    tables = sum(isinstance(item, Table) for item in page.items)
    has_lists = any(isinstance(item, Listing | Definition | RungCard) for item in page.items)
    is_broad = has_lists or tables > 1
    title = Slot(Heading(page.title, tone=page.tone))
    rows = _rows(page)
    menu = Sized(scroll(column(optional(title), *rows)), "page" if is_broad else "menu")
    wide = low = menu_alone = row(shrink(menu))
    if has_lists and isinstance(page.items[-1], Button):
        # On a phone on its side, a chart would push the list out of sight.
        left_out = _row_of_type(Chart, page, rows) if chrome.hints is None else None
        menu_alone = _over_buttons(title, rows)
        low = _over_buttons(title, [each for each in rows if each is not left_out])
    if field:
        wide = row(Align(menu), shrink(Align(captioned_well(field, chrome.tint))), gap=6)
        low = row(shrink(menu), Align(Slot(WellView(field, chrome.tint))), gap=2)
    if page.aside:
        beside = Align(column(*map(Slot, page.aside)))
        wide = low = row(shrink(Align(Sized(menu.child, "dialog"))), beside, gap=3)
        menu_alone = column(optional(beside), shrink(menu))
    # The page has a title of its own, unless it is too long to leave room for one.
    header = chrome._replace(caption=page.title if len(rows) > _MOST_ROWS_WITH_TITLE else "")
    return Responsive(
        header.around(Align(wide)), chrome.beside(Align(menu_alone)), chrome.beside(Align(low))
    )


def _over_buttons(title: Node, rows: Sequence[Node]) -> Stack:
    """Keep the last row, which has the buttons, in sight while the others scroll."""
    *others, buttons = rows
    above = shrink(scroll(column(optional(title), *others)))
    return row(shrink(Sized(column(above, buttons), "page")))


def _dialog(page: Page, field: Field | None, chrome: Chrome) -> Node:
    content = scroll(column(Slot(Heading(page.title, tone=page.tone)), *_rows(page)))
    is_plain_list = not any(isinstance(item, Figures | Toggle) for item in page.items)
    width: Width = "narrow" if is_plain_list else "dialog"
    dialog = Align(Sized(Wrapper(content, "dialog"), width))
    if field and field.readout:
        readout = field.readout._replace(large="")
        below = field._replace(countdown="", readout=readout, recent=())
        game = partial(game_tree, below, readout, is_paused=True)
        dimmed = Overlay(game(chrome), dialog)
        if chrome.hints is None:
            return dimmed
        # The key bar belongs to the dialog, so it is not dimmed with the game.
        with_keys = column(fill(dialog), chrome.key_bar(), gap=0)
        return Responsive(Overlay(game(chrome._replace(hints=())), with_keys), dimmed, dimmed)
    return _in_chrome(dialog, chrome)


def _result(page: Page, chrome: Chrome) -> Node:
    hero = _aside(page)
    details = _rows(page, _DETAILS_APPEAR_MS)
    chart = _row_of_type(Chart, page, details)  # it gives way if that saves scrolling
    *figures, buttons = (optional(each) if each is chart else each for each in details)
    beside_hero = Sized(Align(scroll(column(*figures, buttons)), "stretch"), "menu")
    wide = row(fill(Align(hero, "stretch")), beside_hero, gap=4)
    # The buttons stay in sight where the rest has to scroll.
    upright = column(shrink(scroll(column(hero, *figures, gap=2))), buttons)
    low = row(
        Sized(Align(hero, "stretch"), "narrow"),
        fill(Align(column(shrink(scroll(column(*figures))), buttons, gap=2), "stretch")),
    )
    return Responsive(
        chrome.around(Align(Sized(wide, "page"))),
        chrome.beside(Align(Sized(upright, "menu"))),
        chrome.beside(low),
    )


def _study(page: Page, field: Field, chrome: Chrome) -> Node:
    rows = _rows(page)
    note, chart = (_row_of_type(each, page, rows) for each in (Note, Chart))
    assert note and chart, "a study has both"
    rest = [each for each in rows if each is not note and each is not chart]
    return study_tree(field, chrome, note, chart, rest)


def _row_of_type(item_type: type, page: Page, rows: Sequence[Node]) -> Node | None:
    groups = rows_of(enumerate(page.items))
    pairs = zip(groups, rows, strict=True)
    return next((node for group, node in pairs if isinstance(group[0][1], item_type)), None)


def _aside(page: Page) -> Node:
    nodes: list[Node] = []
    for item in page.aside:
        if isinstance(item, Figures):
            is_hero = page.style == "result"
            nodes += [
                Slot(Stat(each, "hero" if is_hero else "large", "center", is_hero))
                for each in item.figures
            ]
        elif isinstance(item, Award):
            nodes.append(optional(Slot(item, appears_at_ms=_MEDAL_APPEARS_MS)))
        else:
            nodes.append(Slot(item, appears_at_ms=_MEDAL_APPEARS_MS * (page.style == "result")))
    return column(*nodes)


def _rows(page: Page, appears_at_ms: int = 0) -> list[Node]:
    """Return a node for each row of the page's items."""
    rows: list[Node] = []
    for items in rows_of(enumerate(page.items)):
        nodes = [_node(item, index, page, appears_at_ms) for index, item in items]
        _, first = items[0]
        if isinstance(first, Tab) and len(nodes) <= 3:
            rows.append(row(*nodes, gap=3))
        elif isinstance(first, Tab):  # More tabs share the width, which may be short.
            rows.append(row(*(grow(Align(node)) for node in nodes)))
        elif isinstance(first, Button) and first.inline and len(nodes) == 1:
            rows.append(Align(Sized(nodes[0], "narrow")))
        else:
            rows.append(Flow(tuple(nodes)) if shares_a_row(first) else nodes[0])
    return rows


def _node(item: Item, index: int, page: Page, appears_at_ms: int) -> Node:
    if isinstance(item, Figures):
        has_note = any(figure.note for figure in item.figures)
        stats = (Stat(figure, has_note=has_note) for figure in item.figures)
        return panel(Flow(tuple(Slot(stat, None, False, appears_at_ms) for stat in stats)))
    if isinstance(item, Comparisons):
        return panel(column(*(Slot(each, None, False, appears_at_ms) for each in item.rows), gap=0))
    if isinstance(item, Table):
        return panel(column(*_table_rows(item), gap=0))
    if isinstance(item, Note):
        return _note(item, appears_at_ms)
    takes_input = isinstance(item, Control | Tab | Chart | Listing)
    slot = Slot(item, index if takes_input else None, index == page.selected, appears_at_ms)
    # Beside a list, a chart gives way.
    has_list = page.style == "sheet" and any(isinstance(each, Listing) for each in page.items)
    return optional(slot) if isinstance(item, Chart) and has_list else slot


def _note(note: Note, appears_at_ms: int) -> Node:
    widgets = (
        Heading(note.label, "label", "accent", "left"),
        Heading(note.title, "heading", note.tone, "left"),
        Paragraph(note.text, "plain", note.lines, "left"),
    )
    # A narrow column wastes more of each line.
    roomier = widgets[-1]._replace(lines=note.lines + bool(note.lines and note.diagram))
    narrow_text = Slot(roomier, appears_at_ms=appears_at_ms)
    label, title, text = (Slot(each, appears_at_ms=appears_at_ms) for each in widgets)
    board = top_board = None
    if note.diagram:
        diagram = Slot(note.diagram, appears_at_ms=appears_at_ms)
        board, top_board = Align(diagram), Align(diagram, down="start")
    beside = row(board, fill(Align(column(label, title, text, gap=0), "stretch")), gap=2)
    below = column(label, title, row(top_board, fill(narrow_text), gap=2), gap=0)
    return panel(Responsive(beside, below, beside))


def _table_rows(table: Table) -> Sequence[Slot]:
    full_rows = [
        table.heading,
        *(cells for cells in table.rows if len(cells) == len(table.heading)),
    ]
    widest = tuple(max(cells, key=len) for cells in zip(*full_rows, strict=True))[1:]
    rows = (
        TableRow(cells, widest, "keycaps" if table.keycaps else "plain", tone or "plain")
        for cells, tone in zip_longest(table.rows, table.row_tones)
    )
    return [Slot(TableRow(table.heading, widest, "heading", table.tone)), *map(Slot, rows)]
