"""Regression with an L1 penalty: the lasso, and its logistic counterpart."""
