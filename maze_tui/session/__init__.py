"""The game in hand, and the way to every other. Both front ends play through this package."""
