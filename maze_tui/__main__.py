"""`python -m maze_tui` is the same as `maze`."""

from maze_tui.cli import main

raise SystemExit(main())
