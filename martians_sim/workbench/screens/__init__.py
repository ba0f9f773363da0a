"""The screens that every game has, and the verdict that is shown beside them."""
