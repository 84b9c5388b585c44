"""The scene, which holds every input to what the page shows; its limits, links and files."""
