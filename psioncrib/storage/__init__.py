"""The data folder and what is kept in it: atomic writes, locks and versioned documents."""
