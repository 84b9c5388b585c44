"""Answers for rows that have no label, and the second file that brings them."""
