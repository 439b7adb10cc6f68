"""The browser front end, in which Pyodide runs the same Python as the window does.

In the page, `bridge` runs the app, and the scripts in `page/` give it input, a canvas, sound and
storage. On the player's computer, `site` builds the files to publish, `runtime` fetches Pyodide for
them, and `server` serves them.
"""
