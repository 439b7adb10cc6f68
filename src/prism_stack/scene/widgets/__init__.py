"""How each widget is measured, painted and pointed at, written once for every theme."""
