"""Transforms from the encoded matrix to what each learner is given."""
