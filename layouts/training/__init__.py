"""A scene's training set, whatever its source, and the model that is fitted to it."""
