"""The small networks that see a ball's flight and the wall."""
