"""Telling Discord, Slack or any webhook about scratches, moves and home runs."""
