"""The automated ensemble: a portfolio of bagged models, tuned, weighted and calibrated."""
