"""Stored data: frozen values as JSON, the changes between two of them, and our files."""
