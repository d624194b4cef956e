"""Each study's figures, drawn from the tables that the study returns."""
