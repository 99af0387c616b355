"""Whole-number arithmetic for probabilities, which rounds alike on every machine."""

import numpy as np

from psioncrib.cribbage.hands import Ints

CERTAIN = 1 << 24  # A chance of winning is out of this.
ODDS_SCALE = 1 << 12  # The odds of hands, throws and scores are out of this.
# A bonus for each point scored, on the scale of CERTAIN. It is so small that it decides between
# moves only once a game is as good as over.
POINT = CERTAIN >> 14


def apportion(weights: Ints, total: int) -> Ints:
    """Scale the last axis so that it adds up to exactly `total`. Zeros stay zero."""
    # Rounding the running sum, and not each weight, keeps the total exact.
    running = weights.cumsum(axis=-1, dtype=np.int64)
    whole = np.maximum(running[..., -1:], 1)
    shares: Ints = (running * total + whole // 2) // whole
    shares[..., 1:] -= shares[..., :-1].copy()
    return shares


def sum_by_bin(bins: Ints, weights: Ints, size: int) -> Ints:
    """Return [bin]: the sum of the weights in each. This is `np.bincount` without floats."""
    sums = np.zeros(size, np.int64)
    np.add.at(sums, bins.ravel(), weights.astype(np.int64, copy=False).ravel())
    return sums


def scaled_down(weights: Ints) -> Ints:
    """Return the weights, halved until `apportion` can multiply their sum without overflow."""
    return weights >> max(int(weights.sum()).bit_length() - 40, 0)
