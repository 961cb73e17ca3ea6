"""The parts of a `Campaign`. Each covers one subject, and only the campaign updates it."""
