"""Lists of entries kept as CSV, TSV or a workbook: a row for each, and a column for each key."""
