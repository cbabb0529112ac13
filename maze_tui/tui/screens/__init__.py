"""Dialogs. Each is imported when it first opens, to keep the launch short."""
