"""What Pig, Hog and Nudge Pig share."""
