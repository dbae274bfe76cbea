"""Replaying logged games, judging them and reporting on them."""
