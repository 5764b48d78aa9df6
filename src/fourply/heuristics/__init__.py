"""Feature detectors, and heuristics that weigh them."""
