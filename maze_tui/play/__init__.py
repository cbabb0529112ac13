"""What a player's command does to a game. Pure, and shared by both front ends."""
