"""Wins, and what follows from them: stars, records, streaks and times. Pure."""
