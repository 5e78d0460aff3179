"""The GM's screen: what can be done next, and its HTML."""
