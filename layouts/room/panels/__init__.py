"""This feature's Dash components."""
