"""From tokens to a syntax tree, by recursive descent. Each parser extends the one before."""
