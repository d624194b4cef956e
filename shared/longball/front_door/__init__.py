"""The functions that `import longball` gives: the library, wired to a user's home."""
