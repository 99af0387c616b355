"""Cards, scoring, rules, players and analysis. Nothing here knows of a screen."""
