"""What each study found, as figures and in words. Nothing here plays or draws."""
