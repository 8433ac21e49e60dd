"""Each verdict, table and chart, described once for the window, the commands and the report."""
