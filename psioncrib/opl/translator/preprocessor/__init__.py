"""The two preprocessors used in the 1990s: HHTRAN's, and OPP. `reader` has what they share."""
