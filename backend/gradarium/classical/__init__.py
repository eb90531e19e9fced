"""Logistic regression, support vector machines and trees, fitted by scikit-learn."""
