"""The fight and the characters of a site's own game, made from its declaration and its attacks."""
