"""What a batch of these games says beyond who wins: the planet, milestones and awards."""
