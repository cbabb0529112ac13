"""The game in play, its clock and its saving. Both front ends play through this package."""
