"""The play page of a M.A.G.U.S. character."""
