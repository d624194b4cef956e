"""Everything in Longball that runs: the services, what they share, and the command."""
