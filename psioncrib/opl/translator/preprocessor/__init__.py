"""The two preprocessors of the period: HHTRAN's, and OPP. `reader` has what they share."""
