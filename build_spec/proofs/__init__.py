"""Checks that use the packages in dist/ as a user would."""
