"""The Twinpath toolchain: restricted Python in, jars and assemblies out."""
