from datetime import datetime
from math import atan2, tau

import pytest

from psioncrib.graphics.assets import SystemAssets
from psioncrib.graphics.clock_text import clock_text
from psioncrib.graphics.clocks import ClockExtra, ClockKind, draw_clock
from psioncrib.graphics.picture import Picture
from psioncrib.machines import S3A

MORNING = datetime(1994, 3, 2, 9, 5)


@pytest.mark.parametrize(
    ("layout", "shown"),
    [
        (
            "%A %*A %D %*D %W %*W %M %*M %E %*E %N %*N",
            "am a 02 2 09 9 03 3 Wednesday Wed March Mar",
        ),
        ("%H %*h %I %T %*T %X %Y %*Y %/ %% %q|%", "09 9 09 05 5 nd 1994 94 / % %q|%"),
        ("%1%F%1%F%1 %F%1%G%1%G%1%F %G%1%L%1%L%1", "02Wednesday02 WednesdayWedWednesday 22nd2"),
        ("%G%L%P%O%*E, %1 %2 %3 %6%:%T%7 %U%3 %4 %5", "Wed, 2nd Mar 1994 09:05am 94 2nd Mar"),
        ("%*1 %*2 %*3 %*4 %*5 %*6 %*7", "02 03 1994 02 03 9 a"),
    ],
)
def test_formats_read_as_on_the_3a(layout, shown):
    assert clock_text(layout, MORNING) == shown


def drawn(when, kind, extras=ClockExtra.NONE):
    picture = Picture.blank(100, 100, grey=True)
    return picture, draw_clock(
        picture, 0, 0, SystemAssets(S3A), when, ClockKind(kind), ClockExtra(extras)
    )


@pytest.mark.parametrize(
    ("mode", "places"),
    [
        (0x04, [(6, 8, "9:05")]),
        (0x54, [(6, 4, "9:05"), (12, 22, "am"), (3, 33, "Wed  2")]),
        (0x53, [(40, 24, "am"), (3, 33, "Wed  2")]),
        (0x59, []),
    ],
)
def test_text_is_where_the_3a_has_it(mode, places):
    _, captions = drawn(MORNING, mode & 15, mode & 0xF0)
    assert [caption[:3] for caption in captions] == places


@pytest.mark.parametrize(("kind", "x", "y"), [(3, 17, 15), (5, 32, 28), (7, 28, 25), (9, 49, 49)])
def test_the_hands_point_at_the_time(kind, x, y):
    """From 4:22 to 10:55, what changes lies along those four directions, on the whole."""
    one, other = (drawn(datetime(1994, 1, 1, *at), kind)[0].inks() for at in ((4, 22), (10, 55)))
    turns = [
        atan2(i - x, y - j) / tau % 1
        for j in range(100)
        for i in range(100)
        if one[j][i] != other[j][i] and abs(i - x) + abs(j - y) > x / 2
    ]
    near = [min((0.365, 0.912), key=lambda hand: abs(hand - turn)) for turn in turns]
    assert set(near) == {0.365, 0.912}
    assert max(abs(hand - turn) for hand, turn in zip(near, turns, strict=True)) < 0.04


@pytest.mark.parametrize(
    ("name", "left", "width", "y"), [("s3-clock", 1, 33, 15), ("clock", 3, 52, 25)]
)
def test_the_marks_for_three_and_nine_face_each_other(name, left, width, y):
    row = SystemAssets(S3A).picture(name).black.art()[y][left : left + width]
    assert row == row[::-1]
    assert "#" in row[2:-2]
