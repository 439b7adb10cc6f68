"""What the game sounds like, as samples. Playing them is left to a front end."""
