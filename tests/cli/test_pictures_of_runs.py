"""Typed text, `shot` and --record."""

from pathlib import Path

import pytest
from PIL import Image, ImageSequence

import psioncrib

# Each key draws one more square.
SQUARES = "PROC a:\n LOCAL x%\n DO\n  gAT x%,0 :gFILL 8,8,0 :x%=x%+10\n UNTIL GET=0\nENDP"
ECHO = 'PROC a:\n LOCAL s$(40)\n INPUT s$\n LOPEN "S" :LPRINT s$;\nENDP'


def squares(picture, scale=1):
    grey = picture.convert("L")
    return sum(grey.getpixel((scale * (x + 4), scale * 4)) < 100 for x in range(0, 100, 10))


@pytest.mark.parametrize(
    ("word", "text"),
    [
        ("type:Hello there", "Hello there"),
        ('type:"a, ""b"" *3"', 'a, "b" *3'),
        ("type:2*3", "2*3"),
        ("type:cafe\u0301", "café"),
    ],
)
def test_type_presses_a_key_for_each_character(word, text):
    assert psioncrib.run(ECHO, f"{word},enter").files[r"M:\OPD\S"].decode("cp850") == text


def test_type_names_a_character_that_has_no_key():
    with pytest.raises(psioncrib.PsioncribError, match="no key for 'Ж'"):
        psioncrib.run(ECHO, "type:Ж")


def test_each_shot_is_the_screen_at_its_place_in_the_script():
    result = psioncrib.run(SQUARES, "wait:1,shot,a,a,shot,a")
    assert [squares(shot) for shot in (*result.shots, result.picture)] == [1, 3, 4]


def test_a_first_shot_waits_for_the_program_to_draw_and_a_late_one_shows_its_end():
    assert [squares(shot) for shot in psioncrib.run(SQUARES, "shot").shots] == [1]
    ended = psioncrib.run("PROC a:\n gFILL 8,8,0\nENDP", "wait:5,shot")
    assert [squares(shot) for shot in ended.shots] == [1]


def test_shots_are_numbered_and_replace_nothing_that_was_not_named(run):
    Path("SQ.OPL").write_text(SQUARES)
    Path("SQ-1.png").write_text("mine")
    run("run", "SQ.OPL", "--keys", "shot,a,shot")
    assert Path("SQ-1.png").read_text() == "mine"
    assert [squares(Image.open(f"SQ-{n}.png")) for n in (2, 3)] == [1, 2]
    run("run", "SQ.OPL", "--keys", "shot,a", "--screenshot", "end.png")
    assert [squares(Image.open(name)) for name in ("end-1.png", "end.png")] == [1, 2]


def test_a_film_has_each_screen_for_as_long_as_it_was_shown(run):
    Path("SQ.OPL").write_text(SQUARES)
    run("run", "SQ.OPL", "--keys", "wait:1,a,wait:2,a", "--record", "film.gif")
    with Image.open("film.gif") as film:
        assert film.size == (960, 320)
        frames = [(squares(f, 2), f.info["duration"]) for f in ImageSequence.Iterator(film)]
    assert [count for count, _ in frames[-3:]] == [1, 2, 3]
    assert [length for _, length in frames[-3:]] == pytest.approx([1000, 2500, 1500], abs=60)


@pytest.mark.parametrize("name", ["SQ.OPL", "film.png", "nowhere/film.gif"])
def test_a_film_that_could_not_be_saved_is_refused_before_the_run(run, name):
    Path("SQ.OPL").write_text(SQUARES)
    result = run("run", "SQ.OPL", "--keys", "a", "--record", name)
    assert result.exit_code == 1 and str(Path(name)) in result.stderr
    assert Path("SQ.OPL").read_text() == SQUARES


def test_the_games_film_starts_and_ends_with_its_shots(run):
    keys = "wait:1,shot,enter,enter,shot"
    result = run("play", "--seed", 29, "--keys", keys, "--record", "film.gif")
    assert result.exit_code == 0 and result.stdout == ""
    with Image.open("film.gif") as film:
        frames = [f.convert("RGB").reduce(4).tobytes() for f in ImageSequence.Iterator(film)]
    first, last = (Image.open(f"cribbage-{n}.png").tobytes() for n in (1, 2))
    assert first in frames[:-1] and last == frames[-1] != first


@pytest.mark.parametrize(("flag", "name"), [("--record", "a.gif"), ("--screenshot", "a.png")])
def test_a_picture_replaces_only_one_of_its_own_kind(run, flag, name):
    Path("SQ.OPL").write_text(SQUARES)
    assert [run("run", "SQ.OPL", "--keys", "a", flag, name).exit_code for _ in "12"] == [0, 0]
    Path(name).write_text("notes")
    assert run("run", "SQ.OPL", "--keys", "a", flag, name).exit_code == 1
    assert Path(name).read_text() == "notes"


def test_many_shots_hold_up_neither_each_other_nor_a_key():
    busy = "PROC a:\n DO\n  gAT 0,0 :gFILL 480,160,1\n UNTIL KEY\n PRINT SECOND\n GET\nENDP"
    assert psioncrib.run(busy, "wait:0.002,shot," * 500 + "a,wait:9").text == "1\n"
