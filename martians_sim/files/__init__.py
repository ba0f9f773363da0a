"""Reading designers' files, with the place of every value kept, and writing ours safely."""
