"""How the computer chooses its moves. To read the expert, start at `throwing` and `search`.

Everything that decides a move is worked out in whole numbers, so it is the same on any machine.
For speed, the code works on many positions at once, in NumPy arrays. A comment such as
[throw, points] names an array's axes.

- A *rank* runs from 0 (ace) to 12.
- A *set* is up to four ranks, stored as one number (see `ranksets`). A *holding* is a set of four.
- A *slot* is one of the different ranks in a set, lowest first.
- A *show* is what a hand or box counts after the play.
- A *need* is the number of holes left to the game hole.
- *Odds* are probabilities as whole numbers, out of a constant whose name ends in `_SCALE`.
"""
