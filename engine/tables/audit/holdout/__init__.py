"""The final test: labelled rows that neither the audit nor training sees."""
