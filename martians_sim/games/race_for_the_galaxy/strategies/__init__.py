"""The players. None knows a card by its name, so all can play a new one."""
