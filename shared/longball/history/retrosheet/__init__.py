"""Read Retrosheet's event and roster files."""

NOTICE = (
    "The information used here was obtained free of charge from and is copyrighted by "
    'Retrosheet. Interested parties may contact Retrosheet at "www.retrosheet.org".'
)
