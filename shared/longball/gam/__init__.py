"""Binomial generalised additive models, with mgcv's bases and smoothness chosen by REML."""

from longball.gam.model import Design, Gam, fit_gam
from longball.gam.smooths import Cubic, ThinPlate

__all__ = ["Cubic", "Design", "Gam", "ThinPlate", "fit_gam"]
