"""NiceGUI elements that know nothing of scenarios."""
