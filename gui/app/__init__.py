"""Starting the application, and what belongs to it as a whole."""
