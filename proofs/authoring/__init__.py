"""What an author writes, and how it is loaded: claims, outlines and lemma files."""
