"""Fold plans, metrics and decision rules: how any method is scored."""
