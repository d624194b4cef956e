"""What every service shares: settings, the buses, Redis, metrics and the process around them."""
