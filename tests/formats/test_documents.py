"""Word, Sheet and Agenda files. The machines wrote them all, but for EDGES3 and EDGES3A."""

import json
import re
from datetime import date, datetime, timedelta

import pytest
from dateutil.rrule import rruleset, rrulestr
from hypothesis import given
from hypothesis import strategies as st
from icalendar import Calendar
from markdown_it import MarkdownIt

from psioncrib import translate
from psioncrib.formats.agenda import Agenda, Entry, EntryKind
from psioncrib.formats.identify import read_file
from psioncrib.formats.repeats import Period, Repeat
from psioncrib.formats.word import Paragraph, Span, WordDocument
from psioncrib.toolchain.converting import convert
from tests.formats.support import SAMPLES

DOCUMENTS = SAMPLES / "documents"


def read(name):
    return read_file((DOCUMENTS / name).read_bytes())


@pytest.mark.parametrize("name", ["STYLES3.WRD", "STYLES3A.WRD"])
def test_word_styles_become_markdown(name):
    assert convert(read(name)).files[".md"].decode() == (
        "# Rules\n\nPlay **fast** and *well*, now 2\\*3 x2\n\n## Keys\n\n- Up\n- Down\n\n"
        "One  \ntwo\t3\n\n1\\. End\n"
    )


@given(
    st.lists(st.builds(Span, st.text("ab1 .*_-#<&`\\", max_size=4), st.booleans(), st.booleans()))
)
def test_markdown_shows_every_character_and_emphasises_just_the_right_letters(spans):
    markdown = convert(WordDocument(paragraphs=(Paragraph(tuple(spans)),))).files[".md"].decode()
    shown, depth = [], {"strong": 0, "em": 0}
    for block in MarkdownIt().parse(markdown):
        assert block.type in ("paragraph_open", "inline", "paragraph_close")
        for token in block.children or ():
            if token.tag in depth:
                depth[token.tag] += token.nesting
            shown += ((c, bool(depth["strong"]), bool(depth["em"])) for c in token.content)
    typed = [(c, span.bold, span.italic) for span in spans for c in span.text]
    text = "".join(c for c, *_ in shown).replace("\u2060", "")
    assert text == "".join(span.text for span in spans).strip()
    assert [each for each in shown if each[0].isalnum()] == [e for e in typed if e[0].isalnum()]


def test_a_word_file_that_is_cut_off_gives_the_text_that_is_left():
    data = (DOCUMENTS / "LETTER.WRD").read_bytes()
    file = read_file(data[: data.index(b"Bye") + 2])
    assert [each.text for each in file.paragraphs] == ["Dear Sir", "By"] and file.damage


@pytest.mark.parametrize("name", ["LOCKED.WRD", "LOCKED.SPR"])
def test_a_password_is_named(run, name):
    result = run("text", DOCUMENTS / name)
    assert (result.exit_code, result.stdout) == (1, "") and "with a password" in result.stderr
    assert not convert(read(name)).files


TYPED = """a1+a2*2 (a1+a2)*2 -a1**2 $a$1-a$2/$a1 a1<a2 a1<=a2 a1>a2 a1>=a2 a1<>a2 a1=a2 not~a1
a1~and~a2~or~0 a3&"x" +a1 sum(a1:a2,3,a1*2) avg(a1:a2) choose(1,4,5) count(a1:a3) max(a1,a2)
min(a1:a2) std(a1:a2) var(a1:a2) if(a1>1,"y","n") 1/0 40000+1.5 err false na pi rand now true abs(1)
acos(1) asin(1) at("a1") atan(1) cellpointer("row") char(65) code("a") cols(a1:a2) cos(1)
datevalue("1/2/93") day(1) exp(1) hour(1) int(1) iserr(a1) isna(a1) ln(1) log(1) lower("a")
minute(1) month(1) n(a1:a1) proper("a") rows(a1:a2) s(a1:a1) second(1) sin(1) sqrt(1) tan(1)
timevalue("1:02") trim("a") upper("a") value("1") year(1) atan2(1,2) cell("row",a1:a1)
exact("a","b") irr(1,a1:a2) left("a",1) mod(1,2) npv(1,a1:a2) repeat("a",2) right("a",1) round(1,2)
string(1,2) cterm(1,2,3) date(93,7,4) davg(a1:a2,0,a1:a2) dcount(a1:a2,0,a1:a2) dmax(a1:a2,0,a1:a2)
dmin(a1:a2,0,a1:a2) dstd(a1:a2,0,a1:a2) dsum(a1:a2,0,a1:a2) dvar(a1:a2,0,a1:a2) find("a","b",0)
fv(1,2,3) hlookup(1,a1:a2,0) index(a1:a2,0,0) mid("a",0,1) pmt(1,2,3) pv(1,2,3) rate(1,2,3)
sln(1,2,3) term(1,2,3) time(1,2,3) vlookup(12,a1:a2,0) ddb(4,3,2,1) replace("a",0,1,"b")
syd(4,3,2,1)"""


def test_every_formula_reads_as_it_was_typed():
    cells = read("FORMULAS.SPR").cells
    typed = [f"={each.replace('~', ' ')}" for each in TYPED.split()]
    assert [cell.formula.lower() for cell in cells[3:]] == typed
    values = {cell.formula: cell.value for cell in cells}
    assert [values[each] for each in ("=(A1+A2)*2", '=A3&"x"', "=1/0", "=NA")] == [
        31,
        "Rentx",
        "ERR",
        "NA",
    ]


def test_a_sheet_becomes_a_csv_of_its_values_and_dump_shows_the_formulas(run):
    assert convert(read("SUMS.SPR")).files == {".csv": b"12\r\nRent\r\n"}
    assert convert(read("FORMATS.SPR")).files[".csv"] == (
        b'1993-07-04,,\r\n13:05:09,,\r\n0.125,"a,b",34154.125\r\n,,1\r\n,,0\r\n,,1\r\n'
    )
    assert re.search(r'C6 +1 +=LENGTH\("a"\)', run("dump", DOCUMENTS / "FORMATS.SPR").stdout)
    cells = json.loads(run("dump", "--json", DOCUMENTS / "FORMATS.SPR").stdout)["sheet"]["cells"]
    assert cells[4] == {"cell": "C3", "value": 34154.125, "formula": "=$A$3+A1"}


def components(agenda):
    calendar = Calendar.from_ical(convert(agenda).files[".ics"])
    return {str(each["summary"]): each for each in calendar.subcomponents}


def days(component, count):
    """Return the first days of a repeat, as dateutil expands it."""
    lines = component.to_ical().decode().replace("\r\n ", "").splitlines()
    rules = [line for line in lines if line.startswith(("DTSTART", "RRULE", "EXDATE"))]
    expanded = rrulestr("\n".join(rules), forceset=True, compatible=True, ignoretz=True)
    assert isinstance(expanded, rruleset)
    return " ".join(f"{day:%y%m%d}" for day, _ in zip(expanded, range(count), strict=False))


def test_timed_and_untimed_entries():
    found = components(read("DIARY.AGN"))
    assert found["Dentist"].start == datetime(1993, 7, 4, 23)
    assert found["Dentist"].end == datetime(1993, 7, 4, 23, 59)
    assert (found["Rent"].start, found["Rent"].end) == (date(1993, 7, 4), date(1993, 7, 5))
    assert b"1993-07-04 23:00-23:59  Dentist\n" in convert(read("DIARY.AGN")).files[".txt"]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("SERIES3A", "Daily", "930704 930710 930713 930716"),
        ("SERIES3A", "Weekly", "930704 930713 930718 930727 930801"),
        ("SERIES3A", "Date", "930704 930804 930904 931004 931104"),
        ("SERIES3A", "Days", "930704 930801 930905 931003 931107"),
        ("SERIES3A", "Ann", "930704 940704 950704 960704 970704"),
        ("SERIES3", "Year", "910903 920903 930903 940903 950903"),
        ("SERIES3", "Date", "910903 911003 911103 911203 920103"),
        ("SERIES3", "Day", "910903 911001 911105 911203 920107"),
        ("SERIES3", "Week", "910903 910917 911001 911015 911029"),
        ("SERIES3", "Work", "910903 910904 910905 910906 910909"),
        # The machines were asked about these rules, in their year and day views.
        ("EDGES3A", "m31", "930731 930831 930930 931031"),
        ("EDGES3A", "year", "920229 930228 940228 950228 960229"),
        ("EDGES3A", "wk", "930705 930717 930719"),
        ("EDGES3A", "last", "930730 930924 931126"),
        ("EDGES3", "a", "911031 911231 920131 920331 920531"),
        ("EDGES3", "b", "911029 911126 911231 920128 920225"),
        ("EDGES3", "c", "910905 910911 910917 910920 910923"),
        ("EDGES3", "d", "920229 930228 940228 950228 960229"),
        ("EDGES3", "e", "911022 911126 911224 920128 920225"),
    ],
)
def test_repeats(name, text, expected):
    assert days(components(read(f"{name}.AGN"))[text], 5) == expected


@given(st.sets(st.sampled_from([1, 15, 28, 29, 30, 31]), min_size=1))
def test_a_date_that_a_month_lacks_becomes_its_last_day(dates):
    first, last = date(1995, 1, 2), date(1996, 4, 30)
    repeat = Repeat(Period.MONTH, until=last, dates=tuple(sorted(dates)), uses_month_end=True)
    entry = Entry(EntryKind.EVENT, "a", first, start=600, repeat=repeat)
    every_day = (first + timedelta(n) for n in range((last - first).days + 1))
    wanted = [
        f"{day:%y%m%d}"
        for day in every_day
        if day.day in dates or ((day + timedelta(1)).day == 1 and day.day < max(dates))
    ]
    assert days(components(Agenda(entries=(entry,)))["a"], 999).split() == wanted


def test_alarms_to_dos_and_memos():
    agenda = read("SERIES3A.AGN")
    found = components(agenda) | components(read("SERIES3.AGN"))
    for name in ("Rent", "Once"):
        assert [alarm.TRIGGER for alarm in found[name].subcomponents] == [timedelta(minutes=-15)]
    assert not found["Year"].subcomponents and found["Ann"]["description"] == "Since 1993"
    buy, done, undated = found["Buy"], found["Done"], found["Open"]
    assert (buy.name, buy.DUE, buy["description"]) == ("VTODO", date(1993, 7, 4), "Milk\nEggs")
    assert (done["status"], undated["status"]) == ("COMPLETED", "NEEDS-ACTION")
    assert (undated["priority"], undated.DUE) == (3, None)
    assert agenda.damage == ('the memo of "Rent" is locked with a password',)


def test_records_of_kinds_8_to_13_are_data_and_text_can_be_in_another_encoding(run, tmp_path):
    found = json.loads(run("dump", "--json", "--encoding=cp1251", DOCUMENTS / "kind8.odb").stdout)
    assert found["data"]["records"] == [["Файл"], ["two"]]
    run("extract", "--encoding=cp1251", DOCUMENTS / "russian.odb", "-o", tmp_path)
    assert (tmp_path / "russian.csv").read_text("utf-8-sig").strip() == "Файл"


@pytest.mark.parametrize("command", ["dump", "text", "disasm", "decompile"])
def test_every_command_that_shows_a_programs_text_takes_an_encoding(run, command):
    """Code page 850 has a soft hyphen, which is not printable, where Windows-1251 has "р"."""
    source = 'PROC a:\ndINIT "Игра"\ndTEXT "","a"\nDIALOG\nENDP'.encode("cp1251").decode("cp850")
    assert "Игра" in run(command, "-", "--encoding", "cp1251", input=translate(source)).stdout
