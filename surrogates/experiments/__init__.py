"""The comparisons of `proofs experiment`. Each returns a record that is fit for JSON."""
