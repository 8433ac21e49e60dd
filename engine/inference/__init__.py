"""Scoring new rows with a trained model, and explaining its predictions."""
