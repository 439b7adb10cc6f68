"""The subcommands that print and leave."""
