"""The cribbage application. It turns keys into scenes, paints them, and stores games."""
