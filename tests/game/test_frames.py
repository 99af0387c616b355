"""Reference frames. After a deliberate change, run with UPDATE_FRAMES=1 and look at the results."""

import os
from pathlib import Path

import pytest
from PIL import Image

FRAMES = Path(__file__).with_name("frames")
SCENES = {
    "opening": "",
    "cut": "enter",
    "throw": "right,enter --seed 3",
    "bold": "enter*3 --seed 3 --deck bold --background amber",
    "go": "enter*4 --seed 3",
    "refused": "enter*26,end,enter --seed 2",
    "show": "enter*9 --seed 3",
    "count": "enter*9,4 --seed 3 --counting muggins",
    "box": "enter*11 --seed 3",
    "menu": "tab,down --seed 3",
    "help": "f1,down --seed 3",
    "topic": "f1,enter --seed 3",
    "keys": "l",
    "new": "n,down,down,4,2",
    "screen": "v",
    "hint": "h --seed 3",
    "result": "enter*99 --seed 3",
    "review": "enter*99,r --seed 3",
    "stats": "enter*99,esc,s --seed 3",
    "averages": "enter*99,esc,s,enter --seed 3",
    "series": "enter*99,esc,e --seed 3",
    "board": "h,right --seed 3",
    "throws": "h,right*2 --seed 3",
    "starters": "h,left --seed 3",
    "reasons": "enter*2,h --seed 5",
    "options": "c",
    "feedback": "enter*2 --seed 3 --feedback costly",
    "walk": "enter*99,w,right*4 --seed 3",
    "progress": "enter*400,p --seed 3",
    "spread": "enter*2,left*4 --seed 3 --cutting manual --pone",
    "match": "enter*99 --seed 3 --best-of 5",
    "train": "d,right,enter,4,enter",
}


def expect(path, data):
    if os.environ.get("UPDATE_FRAMES"):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    return path


@pytest.mark.parametrize("machine", ["s3", "s3a"])
@pytest.mark.parametrize("scene", SCENES)
def test_pixels(run, tmp_path, scene, machine):
    shot = tmp_path / "shot.png"
    run("play", "--machine", machine, "--screenshot", shot, "--keys", *SCENES[scene].split(" "))
    expected = expect(FRAMES / machine / f"{scene}.png", shot.read_bytes())
    with Image.open(shot) as made, Image.open(expected) as reference:
        assert made.size == {"s3": (240, 80), "s3a": (480, 160)}[machine]
        assert made.tobytes() == reference.tobytes()


@pytest.mark.parametrize("scene", SCENES)
def test_text(run, scene):
    screen = run("play", "--keys", *SCENES[scene].split(" ")).stdout
    assert screen == expect(FRAMES / "text" / f"{scene}.txt", screen.encode()).read_text("utf-8")
