"""The window. It shows state and sends requests; the engine computes."""
