"""MLB's Stats API: pure readers of its replies, and the poller that uses them."""
