"""Flow graphs: the one intermediate form that every stage reads and writes."""
