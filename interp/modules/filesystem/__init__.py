"""Files and folders as POSIX has them, over the host's primitives."""
