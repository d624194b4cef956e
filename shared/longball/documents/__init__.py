"""The shape of everything that Longball publishes, defined once.

Each type is a `TypedDict`: a plain dict at run time, which costs nothing to build or send. The
string under a field is its description in OpenAPI and in `schemas/`. Times and dates are ISO 8601
text, and times are in UTC.
"""
