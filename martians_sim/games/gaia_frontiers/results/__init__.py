"""What a batch of these games says beyond who wins: income, payback and a map."""
