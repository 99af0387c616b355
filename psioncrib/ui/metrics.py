"""The sizes of dialogs, menus and messages: measured on each machine, and designed for cells.

Places are from the corner of the thing's own window.
"""

from typing import NamedTuple

from psioncrib.graphics.rect import Rect


class DialogSizes(NamedTuple):
    most_rows: int  # With the title
    top: int  # Of the first row
    bottom: int  # Under the last row
    left: int  # Of the content
    right: int
    least: int  # The width of the content
    slack: int  # Added to the width of plain text
    bullet: int  # Added on the left if any line can take the focus
    gap: int  # Between prompts and values
    squeezed_gap: int  # If those have had to shrink
    rule: int  # The height that a rule adds
    rule_at: int  # Below the row that it follows
    rule_inset: tuple[int, int]
    every_rule: bool  # Or only the last that is asked for
    choice_slack: int
    lit_prompt: tuple[int, int]  # How far its highlight reaches on each side
    lit_body: tuple[int, int]


class ButtonSizes(NamedTuple):
    rows: int
    cell: int  # The least width that one takes
    gap: int
    label: int  # The top of the label's row, from that of the first row
    top: int
    width: int
    height: int


class MenuSizes(NamedTuple):
    bar_height: int
    bar_ends: int  # Added to the width of the titles
    bar_clearance: int  # Of the screen's width, that it leaves free
    padding: int  # Added to each title's width, if there is room
    titles_room: int  # For them all, each with the least padding
    least_padding: int
    overlap: int  # Of one tab on the next
    title_top: int
    tab: tuple[int, int]  # Top and height
    widest_card: int  # More than the screen can show
    card_top: int
    card_margin: int  # What a card adds to the width of its tab
    card_bias: int  # 1 if it goes to the right where it cannot be centred exactly
    rows: tuple[int, int]  # The room above and below a card's rows
    sides: tuple[int, int]  # And beside their highlight
    gap: int  # The least between an option and its hot-key


class ListSizes(NamedTuple):
    rows: tuple[int, int]  # The room above and below them
    sides: tuple[int, int]


class EditSizes(NamedTuple):
    cursor: int  # Its width in text
    figure_cursor: int
    secret: Rect  # The first of dXINPUT's places. Its text, but not its cursor, is moved by `y`.
    real: int  # The width of dFLOAT's box
    file_editor: int
    file_selector: int


class PageSizes(NamedTuple):
    """Of a window that has a heading over a list, as help has."""

    bottom: int  # Under the last row
    rule_inset: tuple[int, int]
    heading: tuple[int, int]  # The room on each side of it
    text: int  # From the left
    marker: int  # Of a bullet or pointer, to the left of the text
    margins: int  # Added to the width of the widest text
    arrow: int  # From the right


class Metrics(NamedTuple):
    """In a canvas's own unit."""

    pitch: int  # The height of a row
    space: int  # Between text and the end of its highlight
    message: int  # The height of one
    dialog: DialogSizes
    buttons: ButtonSizes
    menu: MenuSizes
    choices: ListSizes
    edits: EditSizes
    page: PageSizes

    @property
    def hairline(self) -> int:
        """One pixel, as of a window's clear margin. Cells have nothing so fine."""
        return int(self.pitch > 1)


_PIXEL_LIST = ListSizes(rows=(3, 4), sides=(3, 4))

SERIES_3 = Metrics(
    pitch=10,
    space=2,
    message=12,
    dialog=DialogSizes(
        most_rows=7,
        top=3,
        bottom=5,
        left=8,
        right=10,
        least=10,
        slack=4,
        bullet=3,
        gap=14,
        squeezed_gap=18,
        rule=3,
        rule_at=1,
        rule_inset=(2, 3),
        every_rule=False,
        choice_slack=8,
        lit_prompt=(5, 1),
        lit_body=(2, 1),
    ),
    buttons=ButtonSizes(rows=3, cell=38, gap=5, label=4, top=16, width=40, height=14),
    menu=MenuSizes(
        bar_height=15,
        bar_ends=4,
        padding=20,
        titles_room=228,
        least_padding=6,
        overlap=4,
        title_top=2,
        tab=(0, 14),
        widest_card=242,
        card_top=11,
        card_margin=8,
        card_bias=1,
        bar_clearance=8,
        rows=(3, 4),
        sides=(3, 4),
        gap=13,
    ),
    choices=_PIXEL_LIST,
    edits=EditSizes(2, 3, secret=Rect(0, 0, 6, 9), real=48, file_editor=72, file_selector=92),
    page=PageSizes(4, rule_inset=(1, 2), heading=(8, 7), text=10, marker=5, margins=15, arrow=10),
)
# As the 3a draws for a Series 3 program
COMPATIBLE = SERIES_3._replace(dialog=SERIES_3.dialog._replace(squeezed_gap=14, every_rule=True))
SERIES_3A = Metrics(
    pitch=15,
    space=2,
    message=17,
    dialog=DialogSizes(
        most_rows=9,
        top=9,
        bottom=9,
        left=14,
        right=14,
        least=12,
        slack=4,
        bullet=3,
        gap=16,
        squeezed_gap=16,
        rule=3,
        rule_at=1,
        rule_inset=(9, 9),
        every_rule=True,
        choice_slack=10,
        lit_prompt=(5, 1),
        lit_body=(2, 1),
    ),
    buttons=ButtonSizes(rows=3, cell=68, gap=7, label=5, top=23, width=70, height=19),
    menu=MenuSizes(
        bar_height=29,
        bar_ends=40,
        padding=34,
        titles_room=450,
        least_padding=6,
        overlap=4,
        title_top=7,
        tab=(5, 20),
        widest_card=488,
        card_top=23,
        card_margin=15,
        card_bias=0,
        bar_clearance=8,
        rows=(3, 7),
        sides=(7, 7),
        gap=17,
    ),
    choices=_PIXEL_LIST,
    edits=EditSizes(2, 3, secret=Rect(0, 1, 10, 14), real=88, file_editor=132, file_selector=167),
    page=PageSizes(9, rule_inset=(9, 9), heading=(14, 12), text=17, marker=6, margins=27, arrow=15),
)
CELLS = Metrics(
    pitch=1,
    space=1,
    message=1,
    dialog=DialogSizes(
        most_rows=9,
        top=1,
        bottom=2,
        left=2,
        right=3,
        least=1,
        slack=0,
        bullet=1,
        gap=3,
        squeezed_gap=3,
        rule=1,
        rule_at=0,
        rule_inset=(0, 1),
        every_rule=True,
        choice_slack=2,
        lit_prompt=(2, 1),
        lit_body=(1, 1),
    ),
    buttons=ButtonSizes(rows=2, cell=9, gap=2, label=0, top=1, width=9, height=1),
    menu=MenuSizes(
        bar_height=3,
        bar_ends=1,
        padding=5,
        titles_room=79,
        least_padding=1,
        overlap=1,
        title_top=1,
        tab=(0, 3),
        widest_card=80,
        card_top=2,
        card_margin=1,
        card_bias=1,
        bar_clearance=0,
        rows=(1, 2),
        sides=(1, 2),
        gap=2,
    ),
    choices=ListSizes(rows=(1, 2), sides=(1, 2)),
    edits=EditSizes(1, 1, secret=Rect(0, 0, 1, 1), real=21, file_editor=20, file_selector=18),
    page=PageSizes(2, rule_inset=(0, 1), heading=(2, 3), text=3, marker=1, margins=7, arrow=3),
)
