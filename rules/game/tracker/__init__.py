"""The fight of a site's own game: it tracks order, points and effects, and knows no rules."""
