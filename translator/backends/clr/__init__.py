""".NET assemblies: IL, metadata and PE files."""
