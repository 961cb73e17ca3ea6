"""Files of our own: the data folder, backups, and writing a file whole."""
