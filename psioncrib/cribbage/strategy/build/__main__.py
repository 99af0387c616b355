"""Makes the expert's tables: `python -m psioncrib.cribbage.strategy.build`.

The *policy* says which card to play. *Habits* say which cards a player keeps and discards.
*Beliefs* say which hands the other player is likely to hold at each point of the play.
"""

import io
import sys
from dataclasses import asdict

import numpy as np

from psioncrib.cribbage.hands import HOLDINGS
from psioncrib.cribbage.rules import Level, Rules
from psioncrib.cribbage.strategy.build import habits as throwing
from psioncrib.cribbage.strategy.build.board import make_board
from psioncrib.cribbage.strategy.build.piles import make_piles
from psioncrib.cribbage.strategy.build.policy import Beliefs, reachable, solve
from psioncrib.cribbage.strategy.build.selfplay import net_points, observed_beliefs, peg_all
from psioncrib.cribbage.strategy.positions import Piles, Policy
from psioncrib.cribbage.strategy.tables import FOLDER, VERSION, Board, Habits, Pegging
from psioncrib.storage.atomic import write_atomically

ROUNDS = 6  # How many times the pegging policy is improved


def make_policy(piles: Piles, rules: Rules) -> tuple[Policy, Habits]:
    """Return how to peg and how to throw. Each depends on the other, so they improve in turn."""
    stages = reachable(piles)
    habits = throwing.at_random()
    for _ in range(3):
        habits = throwing.respond(habits, np.zeros((2, len(HOLDINGS))))
    beliefs: Beliefs = {}
    policy = solve(piles, stages, beliefs)
    for number in range(1, ROUNDS + 1):
        print(f"The policy: round {number} of {ROUNDS}", file=sys.stderr)
        if number % 2:
            habits = throwing.respond(habits, net_points(peg_all(piles, policy, habits, rules)))
        # Beliefs are averaged over the rounds. A best response to the last round alone would
        # oscillate, and never settle.
        step = 2 / (number + 1)
        for stage, met in observed_beliefs(piles, policy, habits, rules, stages).items():
            beliefs[stage] = step * met + (1 - step) * beliefs.get(stage, 0)
        policy = solve(piles, stages, beliefs)
    return policy, habits


def make_rest(
    piles: Piles, policy: Policy, habits: Habits, rules: Rules
) -> tuple[Habits, Pegging, Board]:
    """Return the tables that depend on the rule set."""
    print(f"The tables for {rules} rules", file=sys.stderr)
    for _ in range(2):
        habits = throwing.respond(habits, net_points(peg_all(piles, policy, habits, rules)))
    pegging = peg_all(piles, policy, habits, rules)
    return habits, pegging, make_board(piles, policy, habits, pegging, rules)


def save(name: str, *parts: Piles | Policy | Habits | Pegging | Board) -> None:
    arrays = {key: array for part in parts for key, array in asdict(part).items()}
    data = io.BytesIO()
    np.savez_compressed(data, version=VERSION, **arrays)
    write_atomically(FOLDER / f"{name}.npz", data.getvalue())


def save_weaker(piles: Piles, policy: Policy, level: Level) -> None:
    """Save the tables for playing against a level below expert."""
    habits = throwing.weaker_habits(level)
    for rules in Rules:
        print(f"The tables for {rules} rules against {level}", file=sys.stderr)
        save(f"{rules}-{level}", habits, peg_all(piles, policy, habits, rules, level))


def main() -> None:
    piles = make_piles()
    policy, habits = make_policy(piles, Rules.STANDARD)
    save("play", piles, policy)
    for rules in Rules:
        save(rules, *make_rest(piles, policy, habits, rules))
    for level in (Level.BEGINNER, Level.CLUB):
        save_weaker(piles, policy, level)


if __name__ == "__main__":
    main()
