"""What the pictures of the machines cannot show: cells, the mouse, time, and `--plain`."""

from random import Random

import pytest

from psioncrib.fixture import help_module_path
from psioncrib.graphics.picture import Ink
from psioncrib.graphics.rect import Rect
from psioncrib.keys import Code
from tests.runtime.popups.support import FILES, SCREENS, watched
from tests.runtime.support import printed, run_opl
from tests.runtime.test_cases import header, read

FORM = r"""LOCAL l&,d&,t&,x,e$(12),p$(8),c%,f$(128),r%
    l&=5 :d&=34424 :x=1.5 :e$="fifteen" :f$="A:\DOC\BETA.TXT"
    dINIT :dEDIT e$,"Name:" :dXINPUT p$,"Secret" :dLONG l&,"Count",-5,9 :dFLOAT x,"Real",0,9
    dDATE d&,"Date",0,50000 :dTIME t&,"Time",0,0,86399 :dCHOICE c%,"Suit","Clubs,Hearts"
    dFILE f$,"File",0
    r%=DIALOG :LOPEN "A:\OPD\OUT" :LPRINT r%,e$,p$,l&,x,d&,t&,c%,f$
"""
HELP = r"""LOCAL f$(20)
    f$="A:\OPD\H.RSC"+CHR$(0) :SEND(PEEKW($38),27,#ADDR(f$)+1) :SEND(PEEKW($38),26,#1,#1)
"""


def texts(source, keys, machine="s3a"):
    """The screen in cells, at each `shot`."""
    seen = []
    watched(source, f"wait:2,{keys}", machine, lambda screen: seen.append(screen.cells().text()))
    return seen


def clicked(source, *words):
    """Each click is on the first place where a word shows."""
    keys = []
    for word in words:

        def click(screen, word=word):
            row, column = divmod(screen.cells().text().index(word), 81)
            keys.extend(screen.keys_at(column, row))

        watched(source, ",".join(["wait:2", *map(name_of, keys), "wait:1,shot"]), "s3a", click)
    return watched(source, ",".join(["wait:2", *map(name_of, keys), "wait:1"]), "s3a", id)


def name_of(key):
    return key.char.strip() or Code(key.code).name.lower()


def typed(text):
    return ",".join({"\n": "enter", " ": "space", "\x1b": "esc"}.get(char, char) for char in text)


def test_a_form_is_filled_in_with_the_mouse():
    run = clicked(FORM, "Clubs", "Hearts", "Beta", "Gamma", "Count", "[Enter]")
    assert run.files["OPD/OUT"] == b"3 fifteen  5 1.5 34424 0 2 LOC::A:\\DOC\\GAMMA.DAT\r\n"


def test_a_click_puts_the_cursor_in_text_and_one_outside_loses_nothing():
    def look(screen):
        row, column = divmod(screen.cells().text().index("teen"), 81)
        assert [*map(name_of, screen.keys_at(column, row))] == ["home", *["right"] * 3]
        assert not screen.keys_at(0, 0)
        seen.append(row)

    seen = []
    watched(FORM, "wait:2,shot", "s3a", look)
    assert seen


def test_an_alert_and_help_take_the_mouse():
    source = 'LOPEN "A:\\OPD\\OUT" :LPRINT ALERT("Sure?","","No","Yes","Maybe")'
    assert clicked(source, "Maybe").files["OPD/OUT"] == b"3\r\n"
    assert "Line 0 of it" in clicked(HELP, "Playing").host.screen.cells().text()


@pytest.mark.parametrize(
    ("source", "keys", "words"),
    [
        (FORM, "down,a,b", ["fifteen", "** _____", "02/04/1994", "12:00 am", "Beta", "Disk   A"]),
        (FORM, "down*4,shift+tab", ["1994", "March", "May", " 4  5  6  7  8  9 10"]),
        (FORM, "down*7,tab", ["Disk [A]", "\\DOC\\SUB\\", "Beta.txt", "12345"]),
        (FORM, "down*3,a,down", ["Number is not valid"]),
        (HELP, "psion+down,enter", ["Help: Index", "•Playing", "•Wide"]),
        ("RAISE -3", "a", ["Error in TEST\\MAIN", "O/S error", "Continue"]),
        ('STATUSWIN ON :FONT 4,0 :DIAMINIT 2,"One","Two" :GET', "", ["Test", " One", "◆Two", "A:"]),
        ("GET", "psion+menu", ["Test", "Wed 1"]),
    ],
)
def test_each_has_a_form_in_cells(source, keys, words):
    (text,) = texts(source, f"{keys},shot")
    assert [word for word in words if word not in text] == []


@pytest.mark.parametrize(("machine", "seconds"), [("s3", 2.25), ("s3a", 1.75)])
def test_a_message_goes_by_itself(machine, seconds):
    keys = f"hold:a,release:a,wait:{seconds - 0.3},shot,wait:0.4,shot"
    before, after = texts('GET :gIPRINT "Pegged" :GET', keys, machine)
    assert "Pegged" in before and "Pegged" not in after


def test_busy_waits_and_then_blinks_in_a_box_that_stays():
    seen = []

    def look(screen):
        box = screen.picture().part(Rect(2, 145, 20, 13)).inks()
        seen.append({Ink(ink).name for row in box for ink in row})

    watched('GET :BUSY "Busy",1,2 :GET', "wait:2,a,shot,wait:.8,shot,wait:.6,shot", "s3a", look)
    assert seen == [{"PAPER"}, {"PAPER", "BLACK"}, {"BLACK"}]


def test_the_error_screen_waits_for_esc_with_the_files_written():
    source = 'LOPEN "A:\\OPD\\OUT" :LPRINT "kept" :PRINT 1/0'
    run = run_opl(source, "wait:2,enter,esc,wait:9", plain=False)
    assert (run.failure.code, run.files["OPD/OUT"]) == (-8, b"kept\r\n")
    assert 2.5 <= run.host.now() < 3
    assert "Error" not in run.host.screen.cells().text()


@pytest.mark.parametrize(("keys", "result"), [("enter", b"98"), ("psion+d", b"100"), ("d", b"-22")])
def test_a_card_is_too_wide_only_once_it_is_opened(keys, result):
    source = r"""LOPEN "A:\OPD\OUT" :ONERR e
        mINIT :mCARD "a","b",%b :mCARD "c",REPT$("W",50),%d :LPRINT MENU; :STOP
        e:: :LPRINT ERR;"""
    assert run_opl(source, f"wait:2,{keys},wait:1", plain=False).files["OPD/OUT"] == result


def test_the_original_help_runs_by_itself():
    index, page = texts(help_module_path().read_bytes(), "shot,down*2,enter,wait:1,shot")
    assert "Basic Rules" in index and "PLAYING YOUR HAND" in page


def test_a_plain_dialog_asks_a_line_at_a_time():
    answers = "new\npw\n50\n-3\nabc\n2.5\n25/12/1994\n3:30 pm\nh\nnone\nbear\n"
    run = run_opl(FORM, typed(answers) + ",wait:1", files=FILES)
    assert run.files["OPD/OUT"] == b"1 new pw -3 2.5 34691 55800 2 LOC::A:\\DOC\\BEAR.TXT\r\n"
    assert run.printed.splitlines()[:6] == [
        *("Name [fifteen]: new", "Secret: ", "Count [5]: 50", "Out of range - reset to limit"),
        *("Count [5]: -3", "Real [1.5]: abc"),
    ]


@pytest.mark.parametrize(
    ("source", "answers", "result"),
    [
        ('mINIT :mCARD "File","New",%n,"Quit",%X :PRINT MENU', "what\nqu\n", 88),
        ('mINIT :mCARD "File","New",%n,"Quit",%X :PRINT MENU', "\n", 0),
        ('PRINT ALERT("Sure?","","No","Yes","Maybe")', "m\n", 3),
        ('dINIT "Pick" :dTEXT "","one",$400 :dTEXT "","two",$400 :PRINT DIALOG', "2\n", 3),
        ('dINIT "Again?" :dBUTTONS "No",-%N,"Yes",%Y :PRINT DIALOG', "\nn\n", 110),
        ('LOCAL l& :dINIT :dLONG l&,"Count",1,9 :PRINT DIALOG', "\x1b", 0),
    ],
)
def test_plain_answers(source, answers, result):
    assert printed(source, typed(answers) + ",wait:1").splitlines()[-1] == str(result)


def test_plain_messages_and_help_are_lines():
    source = f'{HELP}\ngIPRINT "Once" :gIPRINT "Once" :BUSY "Busy"'
    lines = printed(source, typed("sc\n\n\n") + ",wait:1", files=FILES).splitlines()
    assert lines[:4] == ["Help: Main", "First line", "Second", "1. Playing"]
    assert "Help: Scores" in lines and lines[-3:] == ["Topic: ", "Once", "Busy"]


def test_help_that_is_missing_or_on_a_series_3():
    name = 'LOCAL f$(9) :f$="NO"+CHR$(0) :PRINT CALL($CF,PEEKW($38),27,ADDR(f$)+1)'
    run = run_opl(f"{name},CALL($CF,PEEKW($38),26,1)")
    assert (run.printed, len(run.notes)) == ("-33 0\n", 2)
    assert run_opl(name, machine="s3").failure.code is None


@pytest.mark.parametrize("path", sorted(SCREENS.glob("*3A.OPL")), ids=lambda path: path.stem)
def test_any_keys_leave_both_forms_whole(path):
    random, source = Random(path.stem), read(path)
    names = "tab tab enter left right up down pageup pagedown home end backspace delete space shot"
    pool = [*names.split(), *"a19.-*\\", "ctrl+down", "ctrl+b", "shift+left", "esc,psion+z"]
    shots = []

    def look(screen):
        screen.picture()
        shots.append(screen.cells())
        screen.keys_at(random.randrange(80), random.randrange(20))

    keys = ",".join(["wait:2,shot", *random.choices(pool, k=250), "shot"])
    assert watched(source, keys, header(source, "machines"), look).failure is None
    assert shots and all(min(cells.text().replace("\n", "")) >= " " for cells in shots)


@pytest.mark.parametrize(
    ("start", "heading", "chosen"),
    [
        ("A:\\ZZZ\\", "\\*", "\\OPD\\"),
        ("A:\\", "\\*", "\\OPD\\"),
        ("A:\\DOC\\NO\\MORE\\", "\\DOC\\*", "amma.dat"),  # The cursor inverts the G again.
        ("A:\\DOC\\SUB\\NO\\", "\\DOC\\SUB\\*", "\\DOC\\SUB\\"),
    ],
)
def test_a_missing_folder_is_listed_from_above_with_the_last_line_but_one_lit(
    start, heading, chosen
):
    source = f'LOCAL f$(128) :f$="{start}" :dINIT :dFILE f$,"File",0 :DIALOG'
    cells = watched(source, "wait:2,tab", "s3a", id).host.screen.cells()
    lit = "".join(cell.char for row in cells.rows for cell in row if cell.paper == Ink.BLACK)
    assert f" {heading} " in cells.text() and lit.split()[0] == chosen
