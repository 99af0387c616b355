import re

from psioncrib.opl.inspect.dialogs import find_all, find_dialogs
from tests.formats.support import CRIBHELP, DIALOGS, read
from tests.opl.support import proc, translated


def texts(dialog):
    return [line.text for line in dialog.lines]


def test_every_line_of_the_help_is_verbatim():
    dialogs = find_dialogs(read(CRIBHELP))
    lines = [line for dialog in dialogs for line in texts(dialog)]
    assert (len(dialogs), len(lines)) == (9, 57)
    # Found apart from the decoder: an empty prompt, then a string, as dTEXT is given them.
    data = CRIBHELP.read_bytes()
    starts = [found.end() for found in re.finditer(rb"\x2b\x00\x2b", data)]
    assert lines == [data[at + 1 : at + 1 + data[at]].decode() for at in starts]


def test_every_kind_of_line_menu_and_alert():
    found = find_all(read(DIALOGS))
    assert [dialog.heading for dialog in found[:5]] == [
        *["Menu: Game", "Menu: Help", "Settings", "(no title)", "Open"]
    ]
    assert texts(found[0]) == ["New Psion-N", "Exit Psion-X"]
    assert texts(found[2])[:4] == [
        *["Player Nobody", "Centred", "Games won: {NUM$(i1%,3)}", "Speed Slow,Fast"]
    ]
    assert texts(found[4]) == ["File {s1$}", "[No: Esc] [Yes: Enter]"]
    assert texts(found[-1]) == ["a", "b", "[c] [d] [e]"]


def test_lines_belong_to_each_title_that_leads_to_them():
    source = 'IF a%\ndINIT "A"\nELSE\ndINIT "B"+b$\nENDIF\ndTEXT "","both"\nDIALOG\nPRINT "no"'
    dialogs = find_dialogs(translated(proc(source)))
    assert [(each.title, texts(each)) for each in dialogs] == [("A", ["both"]), ("B{b$}", ["both"])]
