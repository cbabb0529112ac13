"""The text that players read, shared by the full-screen game and the plain one."""
