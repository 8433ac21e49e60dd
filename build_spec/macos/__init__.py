"""The .app and its disk image."""
