"""Cards, scoring, rules, players and analysis. Knows no screen."""
