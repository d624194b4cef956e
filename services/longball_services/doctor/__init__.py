"""The checks behind `longball doctor`."""
