"""An On Mars file, and its checks."""
