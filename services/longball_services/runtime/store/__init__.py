"""What Longball keeps in Redis, and the way to it."""
