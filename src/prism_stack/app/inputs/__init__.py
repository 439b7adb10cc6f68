"""What a front end tells the app, and how keys, gamepads and fingers become actions."""
