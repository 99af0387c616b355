"""The filing system: names, the drives behind them, and data files."""
