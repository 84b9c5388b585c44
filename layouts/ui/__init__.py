"""What every feature builds its part of the page from: controls, theme, marks and numbers."""
