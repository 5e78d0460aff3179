"""`new`: starts a site of the user's own."""
