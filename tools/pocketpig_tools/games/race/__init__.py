"""What Pig, Hog and Nudge Pig share: one description of a turn, and all that rests on it."""
