"""Running as a process: starting, stopping, logs, health and metrics."""
