"""Games as the app runs them: modes, records, the clock, the controls and saving."""
