"""First Martians: Adventures on the Red Planet."""
