"""The parts of a `Campaign`. Each answers for one subject, and only the campaign updates it."""
