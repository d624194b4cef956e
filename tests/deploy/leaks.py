"""A password that needs escaping everywhere, and a check that sees through any escaping."""

PASSWORD = "hushfirst\"'/\\é @#hushlast"
WRONG_PASSWORD = f"{PASSWORD}2"


def assert_no_secret(*texts):
    for text in texts:
        assert "hush" not in text, text
