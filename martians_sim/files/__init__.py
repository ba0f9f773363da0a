"""Reading designers' files, keeping each value's file and line, and writing output safely."""
