"""What a tab shows of a desk: the frame, the verdict beside it, and each screen."""
