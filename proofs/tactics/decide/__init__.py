"""`decide`, which picks among all the tactics."""
