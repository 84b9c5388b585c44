"""The quiz: ten questions from one seed."""
