"""The formula's four factors, with ratings that forget and coefficients that were fitted."""
