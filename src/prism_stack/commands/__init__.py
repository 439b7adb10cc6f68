"""What the command prints: the subcommands that leave at once, the keys, and errors."""
