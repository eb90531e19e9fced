"""Taking a run away: as a script, as weights, or as a bundle that predicts with no server."""
