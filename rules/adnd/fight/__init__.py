"""An AD&D fight, on the engine of `rules.table`."""
