"""REST, server-sent events and the dashboard. It only reads."""
