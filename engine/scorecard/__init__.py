"""The scorecard: a few columns in a few bins, each worth whole points."""
