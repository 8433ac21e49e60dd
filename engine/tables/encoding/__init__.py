"""From columns to the matrix that learners take."""
