"""Screens, menus, keys and the clock: the game as any front end sees it."""
