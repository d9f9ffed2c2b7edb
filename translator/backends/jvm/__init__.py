"""Class files with stack map frames, in jars."""
