"""Whole-number arithmetic for odds, which rounds alike on every machine."""

import numpy as np

from psioncrib.cribbage.hands import Ints

CERTAIN = 1 << 24  # A chance of winning is out of this.
WHOLE = 1 << 12  # Other odds are out of this.


def apportion(weights: Ints, total: int) -> Ints:
    """Scale the last axis so that it adds up to exactly `total`. Zeros stay zero."""
    running = weights.cumsum(axis=-1, dtype=np.int64)
    whole = np.maximum(running[..., -1:], 1)
    shares: Ints = (running * total + whole // 2) // whole
    shares[..., 1:] -= shares[..., :-1].copy()
    return shares


def totals(bins: Ints, weights: Ints, size: int) -> Ints:
    """The sum of the weights in each of `size` bins."""
    sums = np.zeros(size, np.int64)
    np.add.at(sums, bins.ravel(), weights.astype(np.int64, copy=False).ravel())
    return sums


def histogram(scores: Ints, weights: Ints, size: int) -> Ints:
    """Replace the last axis by the total weight of each score below `size`."""
    *rows, _ = scores.shape
    starts = size * np.arange(np.prod(rows, dtype=int)).reshape(*rows, 1)
    weights = np.broadcast_to(weights, scores.shape)
    return totals(starts + scores, weights, starts.size * size).reshape(*rows, size)
