"""The parts of a process that know nothing of screens, files or keywords."""
