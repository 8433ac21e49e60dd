"""What the learners leave in a model file. Scoring imports these, and never the learners."""
