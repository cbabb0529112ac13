"""The reader for mazes in other people's conventions. docs/architecture.md lists its steps."""
