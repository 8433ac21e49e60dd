"""The pages of the Results tab."""
