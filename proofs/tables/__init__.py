"""The one way from a file to cells, for losses and for data sets."""
