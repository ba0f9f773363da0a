"""The report's look as HTML, for the workbench and for `--report FILE.html`. It needs no script."""
