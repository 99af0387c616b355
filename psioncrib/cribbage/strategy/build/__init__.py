"""Makes the stored tables from which the expert opponent plays. The game never imports this."""
