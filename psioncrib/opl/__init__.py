"""The OPL language and its Q-code: listing, dialogs, decompiler and translator."""
