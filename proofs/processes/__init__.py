"""The one way to run work under a limit."""
