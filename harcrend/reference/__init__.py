"""What the text of a page says to its scripts: dice, the rolls of a table, and how cells sort."""
