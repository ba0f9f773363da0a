"""Lists of entries kept as CSV, TSV or .xlsx: a row for each, and a column for each key."""
