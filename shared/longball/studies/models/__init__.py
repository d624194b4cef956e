"""The statistics behind the studies: arrays in, arrays out, and no baseball data."""
