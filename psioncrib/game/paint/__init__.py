"""The painters, which draw the game's screen in pixels or in characters."""
