"""The methods of the two papers, in floating point."""
