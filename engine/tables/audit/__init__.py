"""From a table and a target to a problem that can be studied."""
