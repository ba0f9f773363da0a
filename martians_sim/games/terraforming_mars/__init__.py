"""Terraforming Mars with Prelude. Rule numbers such as TM-12 are those of its manual page."""
