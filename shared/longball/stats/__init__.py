"""The statistics that the models share: array types, the logistic function, fits and scores."""
