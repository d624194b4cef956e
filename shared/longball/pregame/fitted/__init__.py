"""The headline model: a log-linear rate per plate appearance, fitted on earlier seasons."""
