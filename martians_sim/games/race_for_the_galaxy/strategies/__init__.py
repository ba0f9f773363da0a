"""The strategies. They judge cards by their data and never by name, so can play new ones."""
