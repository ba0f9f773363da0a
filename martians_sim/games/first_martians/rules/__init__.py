"""The compiled rules: the records they work on, then a file for each phase.

Codes such as P4 are the rule numbers in docs/reference/rules.md.
"""
