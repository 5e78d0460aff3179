"""Characters, encounters and the fight of any game, with one history. See docs/engine.md."""
