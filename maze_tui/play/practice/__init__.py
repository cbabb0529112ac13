"""Practice on one rule: a round of five positions, in each of which one mark is judged."""
