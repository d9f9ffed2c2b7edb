"""Type inference: strict for restricted Python, gradual for the programs that it interprets."""
