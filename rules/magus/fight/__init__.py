"""A whole M.A.G.U.S. fight, on the engine in `rules.table`."""
