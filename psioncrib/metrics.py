"""The measured sizes of dialogs, menus and alerts, which each `Machine` refers to.

Positions are relative to the top left corner of the dialog, menu or alert.
"""

from typing import NamedTuple

Box = tuple[int, int, int, int]  # x, y, width and height.


class DialogSizes(NamedTuple):
    """The layout of a dialog."""

    most_rows: int  # The limit on rows, including the title.
    top: int  # The margin above the first row.
    bottom: int  # The margin under the last row.
    left: int  # The margin left of the content.
    right: int  # The margin right of the content.
    least: int  # The least width of the content.
    slack: int  # The width added to plain text.
    bullet: int  # The extra left margin if any line can take the focus.
    gap: int  # The gap between prompts and values.
    squeezed_gap: int  # The same gap, when the values have been narrowed to fit.
    rule: int  # The height that a rule (a horizontal line between rows) adds.
    rule_at: int  # A rule's distance below the row that it follows.
    rule_inset: tuple[int, int]  # How far a rule stops short of the left and right edges.
    every_rule: bool  # Whether every rule is drawn, or only the last.
    choice_slack: int  # The width added to a choice's longest option.
    prompt_highlight: tuple[int, int]  # How far a prompt's highlight reaches on each side.
    value_highlight: tuple[int, int]  # The same for a value's highlight.


class ButtonSizes(NamedTuple):
    """The layout of a dialog's row of buttons."""

    rows: int  # The height of the row of buttons, in dialog rows.
    cell: int  # The least width that a button and its label take.
    gap: int  # The gap between buttons.
    label: int  # The label's distance below the top of the first row.
    top: int  # A button's distance below the top of the first row.
    width: int
    height: int


class MenuSizes(NamedTuple):
    """The layout of a menu: a bar with a tab for each title, and cards (drop-down lists)."""

    bar_height: int
    bar_ends: int  # The bar's width beyond that of its titles.
    bar_clearance: int  # The width of the screen that the bar leaves free.
    padding: int  # The width added to each title, if there is room.
    titles_room: int  # The limit on the titles' total width, each with the least padding.
    least_padding: int
    overlap: int  # How far one tab overlaps the next.
    title_top: int
    tab: tuple[int, int]  # A tab's top and height.
    widest_card: int  # The limit on a card's width, which is more than the screen shows.
    card_top: int
    card_margin: int  # The least by which a card is wider than its tab.
    card_bias: int  # 1 if a card moves right when it cannot be centred exactly, and 0 if left.
    rows: tuple[int, int]  # The room above and below a card's rows.
    sides: tuple[int, int]  # The room on each side of a row's highlight.
    gap: int  # The least gap between an option and its hot-key.


class ListSizes(NamedTuple):
    """The layout of the list that Tab opens over a choice."""

    rows: tuple[int, int]  # The room above and below the rows.
    sides: tuple[int, int]  # The room on the left and right.


class EditSizes(NamedTuple):
    """The widths of the editing fields and their cursors."""

    cursor: int  # The cursor's width in text.
    figure_cursor: int  # The cursor's width in a number, date or time.
    # The box of dXINPUT's first character. Its y shifts the text from the line's usual place.
    # The cursor is not shifted.
    secret: Box
    real: int  # The width of dFLOAT's box.
    file_editor: int  # The width of dFILE's box when a name is typed.
    file_selector: int  # The width of dFILE's box when a file is chosen.


class PageSizes(NamedTuple):
    """The layout of a window that has a heading over a list, as help has."""

    top: int  # The margin above the heading.
    bottom: int  # The margin under the last row.
    rule_inset: tuple[int, int]  # How far the line under the heading stops short of each edge.
    heading: tuple[int, int]  # The room on each side of the heading.
    text: int  # The margin left of the text.
    marker: int  # How far a bullet or pointer is left of the text.
    margins: int  # The window's width beyond that of its widest text.
    arrow: int  # The scroll arrows' distance from the right edge.
    disk_gap: int = 2  # The gap between a file list's disk and each arrow, in digits' widths.


class Metrics(NamedTuple):
    """All the sizes of dialogs, menus and messages, in pixels or in character cells."""

    pitch: int  # The height of a row.
    space: int  # The gap between text and the end of its highlight.
    message: int  # The height of a message.
    dialog: DialogSizes
    buttons: ButtonSizes
    menu: MenuSizes
    choices: ListSizes
    edits: EditSizes
    page: PageSizes
    # The file list's width; then the x of a name's start, and of the ends of size, time and date.
    # A narrow list has no time or date.
    file_list: tuple[int, ...]

    @property
    def hairline(self) -> int:
        """The width of a thin line or margin: 1 in pixels, and 0 in cells."""
        return int(self.pitch > 1)


class Border(NamedTuple):
    """The frame of a window: an outline with either a bevel or a shadow."""

    corner: int  # The size of the rounded corner: _CUT, _PLAIN or _ROUND.
    shadow: int = 0  # The shadow's thickness, in pixels.
    bevel: int = 0


class AlertLayout(NamedTuple):
    """The parts of the full-screen alert, in pixels."""

    name: Box  # The program's name.
    line_tops: tuple[tuple[int, ...], ...]  # The y of each line, with one line and with two.
    line: Box  # The box of a line of text, whose y comes from `line_tops`.
    labels: Box  # The strip that the buttons' labels share equally.
    button: Box  # One button, which is centred under its label.
    border: Border  # The frame round the whole screen.
    panel: Box | None = None  # The box round the lines. Without one, the alert has a clock.
    panel_border: Border | None = None  # If None, the panel is square and has a grey shadow.
    icon: tuple[int, int] = (0, 0)  # The x and y of the program's icon, if there is a panel.


class PixelStyle(NamedTuple):
    """How a machine draws its dialogs, menus and alerts."""

    metrics: Metrics
    alert: AlertLayout
    dialog_border: Border
    page_border: Border  # The frame of help, and of the list of files.
    bevelled: bool  # Whether menus and buttons have grey bevels, or else plain shadows.
    bullet: Box  # The dot before a prompt, relative to the prompt's row.
    bold_bullet: Box  # The bolder form of that dot.
    hot_key_width: int  # The room that a menu leaves for any hot-key's letter.
    widest_letter: int  # The width of the font's widest letter.
    # The x and y of the status window's icon, when a Series 3 program is shown at double size.
    doubled_icon: tuple[int, int] = (405, 4)


_CUT, _PLAIN, _ROUND = 1, 2, 5  # The sizes of corners, from the least rounded.
_PIXEL_LIST = ListSizes(rows=(3, 4), sides=(3, 4))

_SERIES_3 = Metrics(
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
        prompt_highlight=(5, 1),
        value_highlight=(2, 1),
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
    edits=EditSizes(2, 3, secret=(0, 0, 6, 9), real=48, file_editor=72, file_selector=92),
    page=PageSizes(
        3,
        4,
        rule_inset=(1, 2),
        heading=(8, 7),
        text=10,
        marker=5,
        margins=15,
        arrow=10,
    ),
    file_list=(239, 5, 128, 173, 227),
)
_SERIES_3A = Metrics(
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
        prompt_highlight=(5, 1),
        value_highlight=(2, 1),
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
        tab=(4, 21),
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
    edits=EditSizes(2, 3, secret=(0, 1, 10, 14), real=88, file_editor=132, file_selector=167),
    page=PageSizes(
        9, 9, rule_inset=(9, 9), heading=(14, 12), text=17, marker=6, margins=27, arrow=15
    ),
    file_list=(430, 11, 234, 314, 413),
)

SERIES_3_STYLE = PixelStyle(
    _SERIES_3,
    AlertLayout(
        name=(2, 1, 128, 10),
        line_tops=((15,), (15, 26)),
        line=(1, 0, 236, 10),
        labels=(2, 48, 234, 10),
        button=(-1, 60, 40, 14),
        border=Border(_ROUND, shadow=2),
    ),
    dialog_border=Border(_ROUND, shadow=2),
    page_border=Border(_PLAIN, shadow=1),
    bevelled=False,
    bullet=(-4, 4, 2, 2),
    bold_bullet=(-5, 4, 3, 2),
    hot_key_width=5,
    widest_letter=6,
)
# The Series 3a imitates the Series 3's style for that machine's programs, but not exactly.
IMITATED_STYLE = SERIES_3_STYLE._replace(
    metrics=_SERIES_3._replace(dialog=_SERIES_3.dialog._replace(squeezed_gap=14, every_rule=True)),
    bullet=(-4, 3, 2, 2),
)
SERIES_3A_STYLE = PixelStyle(
    _SERIES_3A,
    AlertLayout(
        name=(10, 3, 352, 15),
        line_tops=((61,), (51, 71)),
        line=(17, 0, 338, 15),
        labels=(10, 117, 348, 15),
        button=(0, 132, 80, 22),
        border=Border(_ROUND, shadow=2),
        panel=(10, 22, 352, 94),
        panel_border=Border(_ROUND, bevel=1),
        icon=(391, 21),
    ),
    dialog_border=Border(_ROUND, bevel=2),
    page_border=Border(_PLAIN, bevel=2),
    bevelled=True,
    bullet=(-4, 5, 2, 3),
    bold_bullet=(-6, 5, 5, 4),
    hot_key_width=9,
    widest_letter=11,
)

# The Series 3c has the 3a's style with thinner frames, and so has its imitation of the Series 3.
_SERIES_3C = _SERIES_3A._replace(
    dialog=_SERIES_3A.dialog._replace(top=7, bottom=7, left=11, right=11, rule_inset=(7, 7)),
    file_list=(361, 11, 213, 272, 344),
)
SERIES_3C_STYLE = SERIES_3A_STYLE._replace(
    metrics=_SERIES_3C,
    alert=SERIES_3A_STYLE.alert._replace(
        name=(10, 3, 348, 15),
        line=(15, 0, 338, 15),
        labels=(10, 117, 344, 15),
        border=Border(_PLAIN),
        panel=(10, 22, 348, 94),
        panel_border=Border(_PLAIN, bevel=1),
    ),
    dialog_border=Border(_PLAIN, bevel=1),
    doubled_icon=(405, 2),
)
_LATER_IMITATED = IMITATED_STYLE.metrics._replace(
    dialog=IMITATED_STYLE.metrics.dialog._replace(bottom=3, left=8, right=8, rule_inset=(2, 2)),
)
LATER_IMITATED_STYLE = IMITATED_STYLE._replace(
    metrics=_LATER_IMITATED, dialog_border=Border(_PLAIN)
)

# The Siena has the 3c's frames, a smaller font, and half the width.
_SIENA = _SERIES_3C._replace(
    pitch=13,
    message=15,
    dialog=_SERIES_3C.dialog._replace(most_rows=11),
    buttons=ButtonSizes(rows=3, cell=56, gap=7, label=5, top=21, width=58, height=17),
    menu=_SERIES_3C.menu._replace(
        bar_height=27, tab=(4, 19), card_top=21, bar_ends=12, widest_card=248, titles_room=9999
    ),
    edits=EditSizes(2, 3, secret=(0, 1, 10, 12), real=72, file_editor=108, file_selector=137),
    page=PageSizes(
        7,
        7,
        rule_inset=(7, 7),
        heading=(12, 10),
        text=15,
        marker=6,
        margins=23,
        arrow=13,
        disk_gap=1,
    ),
    file_list=(224, 9, 209),
)
SIENA_STYLE = SERIES_3C_STYLE._replace(
    metrics=_SIENA,
    alert=AlertLayout(
        name=(77, 5, 161, 13),
        line_tops=((79,), (72, 87)),
        line=(11, 0, 215, 13),
        labels=(10, 124, 216, 13),
        button=(0, 137, 50, 16),
        border=Border(_ROUND),
        panel=(4, 55, 229, 62),
        icon=(20, 5),
    ),
    page_border=Border(_CUT, bevel=1),
    bullet=(-4, 4, 2, 2),
    bold_bullet=(-6, 4, 5, 4),
    hot_key_width=8,
    widest_letter=9,
)
SIENA_IMITATED_STYLE = LATER_IMITATED_STYLE._replace(
    metrics=_LATER_IMITATED._replace(
        menu=_SERIES_3.menu._replace(bar_ends=12),
        page=_SERIES_3.page._replace(heading=(4, 3), disk_gap=1),
        file_list=(164, 5, 152),
    ),
)

STYLES = {
    "s3": SERIES_3_STYLE,
    "s3a": SERIES_3A_STYLE,
    "s3c": SERIES_3C_STYLE,
    "siena": SIENA_STYLE,
    "s3 on s3a": IMITATED_STYLE,
    "s3 on s3c": LATER_IMITATED_STYLE,
    "s3 on siena": SIENA_IMITATED_STYLE,
}
