"""The start page, and the page of an open scenario, which puts the screens together."""
