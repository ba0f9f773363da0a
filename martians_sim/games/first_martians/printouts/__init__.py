"""The sheet and the cards that playtesters are handed."""
