"""Model and project files: zips of JSON, arrays and LightGBM text. Loading one runs no code."""
