"""An engine inside a Java or .NET application: calls in both directions, on its threads."""
