"""The part of the glue between a program and its host that is the same for every program.

`_host_calls` has a generated function for each named operation of the host's dialect, and
`_host_dialect` is `java` or `dotnet`. A handle is a host object, and None is the host's null.
"""
