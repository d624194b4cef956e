"""Outside sources, turned into events. Nothing else knows their formats."""
