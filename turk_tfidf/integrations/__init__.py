"""The analyzer and the weightings, in the shapes that scikit-learn and pandas expect."""
