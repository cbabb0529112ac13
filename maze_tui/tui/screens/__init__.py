"""The screens. All but the game's are imported when they first open, to keep the launch short."""
