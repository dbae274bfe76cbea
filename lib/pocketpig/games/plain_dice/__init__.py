"""Plain dice for any board game. Nothing of them is logged."""
