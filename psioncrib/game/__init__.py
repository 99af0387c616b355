"""The cribbage application: keys in, scenes out; painters, saves and the record."""
