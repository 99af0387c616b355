"""Makes the expert's tables. The game never imports this."""
