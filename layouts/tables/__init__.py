"""A visitor's table: reading its file, choosing its columns, and writing CSV."""
