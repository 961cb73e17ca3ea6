"""The Review page and its findings, and the what-if."""
