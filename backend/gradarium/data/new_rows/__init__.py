"""Reading rows to predict from, so that a value means what it meant in training."""
