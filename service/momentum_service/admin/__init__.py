"""What Set-up and the command line share: campaigns, tokens, backups, shims and launchers."""
