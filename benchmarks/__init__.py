"""Speed and memory, measured against the project's targets. Run `make bench`."""
