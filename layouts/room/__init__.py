"""Live rooms: a teacher turns the steps of an activity, and phones answer."""
