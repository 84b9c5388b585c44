"""The whole product as a static site, whose Python runs in the browser on Pyodide."""
