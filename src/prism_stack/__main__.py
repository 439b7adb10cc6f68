"""Runs the command, for `python -m prism_stack`."""

from prism_stack.cli import main

raise SystemExit(main())
