"""Campaigns (K1 to K6): a series of missions, and what the crew carries from one to the next."""
