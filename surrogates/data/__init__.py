"""Data sets: from CSV and ARFF files, or from scikit-learn."""
