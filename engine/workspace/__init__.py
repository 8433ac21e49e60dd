"""An open project: its table, choices and runs, and what is out of date."""
