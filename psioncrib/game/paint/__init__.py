"""The painters, which turn a scene into pixels or into characters."""
