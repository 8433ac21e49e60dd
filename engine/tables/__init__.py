"""Reading and writing tables, column kinds and roles, the audit, and encoding for learners."""
