"""What every screen is made of: actions, boxes for real dice, forms, the log, and their HTML."""
