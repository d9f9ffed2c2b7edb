"""From a syntax tree to flow graphs of instructions. Each generator extends the one before."""
