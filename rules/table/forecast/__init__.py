"""Plays a fight to its end many times, with the fight's own events. See docs/engine.md."""
