"""The blocks of each study's report."""
