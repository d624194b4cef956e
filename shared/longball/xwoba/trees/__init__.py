"""FAIR's boosted trees: XGBoost trains them, and compiled loops score with them."""
