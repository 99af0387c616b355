import json
import re
import shlex
import sys

import pytest

from psioncrib.cribbage.cards import DECK, parse_cards
from psioncrib.cribbage.players import make_player
from psioncrib.cribbage.protocol import answer, request_for
from psioncrib.cribbage.rules import Level, Rules
from psioncrib.cribbage.scoring import score_hand, total
from tests.cribbage.support import decisions

SIX = ["5H", "5D", "2C", "3S", "KD", "TC"]
PLAY = {
    "op": "play",
    "hand": ["5H", "5D", "KD", "TC"],
    "discarded": ["2C", "3S"],
    "starter": "9H",
    "dealer": True,
    "scores": [0, 0],
    "plays": [{"by": "them", "card": "QS"}],
}


def test_score(run):
    lines = run("score", "5h,5d", "5c", "J♠", "5S").stdout.splitlines()
    assert [lines[-2].split(), lines[-1].split()] == [["His", "nob", "J♠", "1"], ["Total", "29"]]


@pytest.mark.parametrize(
    ("flags", "points"), [([], 4), (["--box"], 4), (["--crib", "--rules", "standard"], 0)]
)
def test_score_as_json(run, flags, points):
    found = json.loads(run("score", "2H 4H 8H QH KS", "--json", *flags).stdout)
    assert found["total"] == points == sum(one["points"] for one in found["combinations"])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("score 5H 5H 2C 3C 4C", "5H is given twice"),
        ("score 5H 5X 2C 3C 4C", "'5X' is not a card"),
        ("score 5H \x1b[2J", r"'\x1b[2J' is not a card"),
        ("score 5H 2C", "five cards"),
        ("discard 5H 2C", "six cards"),
        ("discard 5 5 2 3 K 10 --versus 9,K", "two of the six"),
        ("peg 5", "all four of your cards"),
        ("peg 5 6 7 8 9", "up to four, not 5"),
        ("peg 5 6 7 --played 2,3 --mine 9", "--mine must be"),
        ("review", "no game to review"),
        ("review missing.json", "missing.json: no such file"),
    ],
)
def test_bad_input_gets_one_line(run, words, cause):
    result = run(*words.split())
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert cause in result.stderr


def test_discard(run):
    throws = json.loads(run("discard", *SIX, "--dealer", "--json").stdout)["throws"]
    assert (len(throws), throws[0]["discard"]) == (15, ["2C", "3S"])
    assert [throw["win"] for throw in throws] == sorted((t["win"] for t in throws), reverse=True)
    lines = run("discard", *SIX, "--scores", "100,110").stdout.splitlines()
    assert sum("%  " in line for line in lines) == 15
    assert max(map(len, lines)) <= 80
    assert run("discard", *SIX, "--scores", "121,0").exit_code == 2


def rows(output):
    return [re.split(r"  +", line.strip()) for line in output.splitlines() if "%  " in line]


def test_choices_that_differ_only_in_assumed_suits_are_one_row(run):
    ranks = ["5", "5", "2", "3", "K", "10"]
    shown = {row[0]: float(row[-3]) for row in rows(run("discard", *ranks).stdout)}
    assert len(shown) == len(rows(run("discard", *ranks).stdout)) == 11
    throws = json.loads(run("discard", *ranks, "--json").stdout)["throws"]
    both = [one["points"] for one in throws if [c[0] for c in one["discard"]] == ["5", "K"]]
    assert len(both) == 2 and shown["5 K"] == pytest.approx(sum(both) / 2, abs=0.006)
    assert len(rows(run("peg", "5", "5", "4", "K").stdout)) == 3
    assert len(rows(run("peg", "5H", "5D", "4", "K").stdout)) == 4


@pytest.mark.parametrize(
    "words", ["discard 5h 5d 10c js ad 2d --scores 90,117", "peg 5 5 4 K --scores 81,117"]
)
def test_a_lost_game_is_ranked_by_the_skunk(run, words):
    output = run(*words.split(), "--rules", "standard").stdout
    skunks = [int(figure) for figure in re.findall(r"0\.0% +(-\d+)%", output)]
    assert " Skunk " in output and skunks == sorted(skunks, reverse=True) and skunks[-1] < skunks[0]
    assert f"you are skunked {-skunks[0]}% of the time" in " ".join(output.split())


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (
            "peg 5 K Q 9 --played K --rules standard",
            r"he has the third king \d times? in \d+, for 6",
        ),
        (
            "peg 3H 3S 4S 5H --played 4H --starter 5C --discarded AC,8D --scores 63,58",
            r"he has the third four .* The price: the four scores 2 now",
        ),
        ("peg 4 5 6 --played 9,8 --scores 115,119 --rules standard", "You need 6"),
        ("peg 5 K Q 9 --played K --level club", "rules, against Club"),
        ("discard 5 5 2 3 K 10 --pone", "his box, .* against Expert"),
        ("discard 2 3 7 8 Q K --dealer --versus 7,8", r"7 8, not 2 3 Wins"),
        ("discard A 4 6 7 9 K --scores 120,107 --versus 7,K", r"or 7 K Wins .* 7 K is as good"),
        ("discard 5 5 2 3 K 10 --dealer --versus K,10", r"2 3, not 10 K Wins .* Starter A 2 3"),
    ],
)
def test_peg_and_discard_say_why(run, words, reason):
    output = run(*words.split()).stdout
    assert re.search(reason, " ".join(output.split())) and max(map(len, output.splitlines())) <= 80


def test_a_throws_worth_for_each_starter_is_what_brute_force_gives(run):
    throw = json.loads(run("discard", *SIX, "--json").stdout)["throws"][0]
    for entry in throw["starters"]:
        starters = [card for card in DECK if card.pip == entry["rank"] and str(card) not in SIX]
        scores = [total(score_hand(parse_cards(throw["keep"]), card)) for card in starters]
        assert entry["hand"] == pytest.approx(sum(scores) / len(scores), abs=1e-4)
    assert len(throw["starters"]) == 13


@pytest.mark.parametrize("words", ["play --seed -1", "train --minutes 61", "match -n x"])
def test_the_limits_of_a_number_are_in_words(run, words):
    result = run(*words.split())
    assert result.exit_code == 2 and "give a whole number from" in result.stderr
    assert "<=x<=" not in run(words.split()[0], "--help").stdout


@pytest.mark.parametrize(
    ("keys", "words"), [("h,esc", "a hint for 1 move"), ("enter*2,u", "It is practice")]
)
def test_a_review_says_how_the_game_was_played(run, tmp_path, keys, words):
    save = tmp_path / "game.json"
    run("play", "--seed", 3, "--keys", f"{keys},enter*14", "--save", save)
    assert words in run("review", save).stdout
    assert "only with --table" in run("review", save, "--machine", "s3a").stderr


def test_a_review_gives_the_skunk_where_that_made_a_move_an_error(run, tmp_path):
    save = tmp_path / "game.json"
    run("play", "--seed", 3, "--scores", "86,116", "--dealer", "--keys", "enter*9", "--save", save)
    assert "skunk -13%" in run("review", save).stdout


def ask(run, *requests, level="club"):
    lines = (each if isinstance(each, str) else json.dumps(each) for each in requests)
    result = run("engine", "--level", level, input="\n".join(lines))
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("level", ["club", "expert"])
def test_engine(run, level):
    assert ask(
        run,
        {"op": "discard", "hand": SIX, "dealer": True, "scores": [0, 0]},
        PLAY,
        {"op": "score", "hand": ["5H", "5D", "5C", "JS"], "starter": "5S", "box": False},
        {"op": "peg", "pile": ["4C", "6D", "5H"]},
        level=level,
    ) == [{"discard": ["2C", "3S"]}, {"card": "5H"}, {"points": 29}, {"points": 5}]


def test_a_bad_request_gets_an_error_and_the_engine_goes_on(run):
    twice = [{"by": "them", "card": "QS"}, {"by": "them", "card": "QC"}]
    bad = [
        *[
            "{",
            "[]",
            "[" * 9_000,
            json.dumps(PLAY) + " " * 30_000 + "{}",
            {"op": "resign"},
            {"op": "peg", "pile": ["KC", "KD", "KH", "2C"]},
        ],
        *({**PLAY, name: value} for name in PLAY for value in (None, 7, ["5H"], [[]], "x")),
        PLAY | {"starter": "5H"},
        PLAY | {"scores": [121, 0]},
        PLAY | {"plays": twice},
        PLAY | {"hand": ["5H", "5D", "KD"], "plays": [{"by": "me", "card": "TC"}]},
    ]
    *errors, last = ask(run, *bad, PLAY, level="expert")
    assert [list(error) for error in errors] == [["error"]] * len(bad)
    assert last == {"card": "5H"}


@pytest.mark.parametrize("rules", Rules)
def test_every_real_position_is_a_good_request(rules):
    player = make_player(Level.BEGINNER, 0)
    for game in (game for seed in range(15) for game in decisions(rules, seed)):
        view = game.view(game.turn)
        expected = (
            {"card": str(player.play(view))}
            if view.starter
            else {"discard": [*map(str, player.throw(view))]}
        )
        assert answer(request_for(view), player, rules) == expected


def test_a_level_and_its_engine_play_alike(run):
    engine = shlex.join([sys.executable, "-m", "psioncrib", "engine"])
    found = json.loads(run("match", "club", engine, "-n", 3, "--jobs", 1, "--json").stdout)
    assert (found["games"], found["wins"], found["points"]["mean"]) == (4, [2, 2], 0)
    assert "95% interval" in run("match", "club", "beginner", "-n", 2).stdout


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("import time; time.sleep(60)", "did not answer in 0.5 s"),
        ("raise SystemExit('no licence')", "exited with status 1 before it answered: no licence"),
        ("input(); print('hello\\x1b')", r"no JSON object: hello\x1b"),
        ("input(); print('{}')", '"discard" must be a list'),
        ("""input(); print('{"discard": ["KS", "KH"]}')""", "illegally"),
    ],
    ids=["hangs", "dies", "babbles", "says nothing", "cheats"],
)
def test_a_bad_engine_ends_the_match(run, script, words):
    engine = shlex.join([sys.executable, "-S", "-c", script])
    timeout = 0.5 if "sleep" in script else 20
    result = run("match", engine, "club", "-n", 2, "--timeout", timeout, "--seed", 3)
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert words in result.stderr


def test_a_mistyped_level(run):
    assert "'expret' is not a level" in run("match", "expret", "-n", 2).stderr
