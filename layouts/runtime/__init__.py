"""The one cache, the one queue and the one way to slice long work. They wrap the results."""
