"""Declares the stored parts that a `Model` holds under a protocol, and so does not import itself.

Each method's own are declared by its `scoring.py`.
"""
# ruff: noqa: F401

import engine.learners.features.transforms
import engine.learners.predictors.bag
import engine.learners.predictors.boosted_trees
import engine.learners.predictors.forest
import engine.learners.predictors.gaussian_process
import engine.learners.predictors.network
import engine.tables.preparation.related.steps
import engine.tables.preparation.stack
import engine.tables.preparation.steps
import engine.training.predicting
