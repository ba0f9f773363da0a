"""The players. Each decides from a `View`, which holds nothing that is hidden."""
