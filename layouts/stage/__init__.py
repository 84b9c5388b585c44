"""The stage: the picture of the points, with its answers, regions and controls."""
