"""The data that is kept between runs: settings, records, saved games and the history.

The app uses two classes: `Profile` for settings and records, and `Archive` for games. Both write to
a `Store` of named blobs, which is a folder on a desktop and IndexedDB in a browser.
"""
