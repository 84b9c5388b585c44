"""Activities: steps with words and questions, to write, to play, and to mark."""
