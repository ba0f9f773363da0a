"""Fits the `standard` crew's weights to generated missions: `python -m fitting`."""
