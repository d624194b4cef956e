"""The stages between a model's margins and a published score."""
