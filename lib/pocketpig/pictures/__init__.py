"""Everything that is drawn on the 16x8 canvas."""
