"""Characters and backups on their way from one device to another."""
