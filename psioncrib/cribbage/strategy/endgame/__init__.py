"""How a player keeps, throws and pegs near the game hole: to go out, or to stop the other.

It is a model of one who knows only its own cards, and weighs each choice by a rough chance of
winning. The expert expects this of its opponent.
"""
