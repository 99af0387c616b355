"""How the levels choose their moves.

Everything that decides a move is worked out in whole numbers, so it is the same on any machine.
"""
