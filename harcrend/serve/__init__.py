"""`serve`: builds a site, serves it, and keeps it up to date."""
