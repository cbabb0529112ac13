"""Data put into the words that both front ends use."""
