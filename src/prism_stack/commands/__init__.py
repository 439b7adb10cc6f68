"""The subcommands that print a result and exit, and the command's output and error log."""
