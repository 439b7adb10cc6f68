"""What every screen is built on: its base classes, navigation, notices and services."""
