"""The search for segments in which a model is clearly worse, and its tests."""
