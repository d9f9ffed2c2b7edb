"""The sources of types besides whole-program inference: annotations, profiles, how a function uses
its parameters, and which classes can change."""
