"""A seeded synthetic world with planted truth, written in the sources' real formats."""
