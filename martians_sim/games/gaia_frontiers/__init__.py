"""Gaia Project: Frontiers, an unofficial expansion of ships, colonies and trade."""
