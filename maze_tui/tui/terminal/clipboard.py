"""The system's clipboard and tmux's. Textual only asks the terminal to copy, which many ignore."""

import asyncio
import os
import sys
from collections.abc import Callable
from subprocess import DEVNULL, PIPE
from typing import Any, Literal

from textual.app import App

TIMEOUT_SECONDS = 3

Place = Literal["tmux", "system"]

_COPY_AND_CHECK = """
import sys, pyperclip
text = sys.stdin.buffer.read().decode()
pyperclip.copy(text)
sys.exit(pyperclip.paste() != text)
"""


def copy_everywhere(app: App[Any], text: str, on_copied: Callable[[Place], None] = lambda _: None) -> None:
    """Copy in every way there is. `on_copied` hears of each place that the text is known to have reached."""

    async def copy() -> None:
        if await copy_to_tmux(text):
            on_copied("tmux")
        if await copy_to_system_clipboard(text):
            on_copied("system")

    app.copy_to_clipboard(text)
    # In a browser, the system's clipboard is the server's and not the user's.
    if not app.is_web:
        # The worker belongs to the app, so that it outlives a dialog that is closed at once.
        app.run_worker(copy(), group="clipboard", exclusive=True)


async def copy_to_system_clipboard(text: str) -> bool:
    """Whether the text is known to be on the clipboard of the machine that the user sits at."""
    if os.environ.get("SSH_CONNECTION") and not _clipboard_is_forwarded():
        return False
    # In a process of its own, because the programs that pyperclip runs may hang, or write on the screen.
    return await _succeeds([sys.executable, "-P", "-c", _COPY_AND_CHECK], text)


def _clipboard_is_forwarded() -> bool:
    """Whether pyperclip would use a display that SSH forwards, like `localhost:10`. `:0` is the server's."""
    host = os.environ.get("DISPLAY", "").partition(":")[0]
    uses_x11 = sys.platform not in ("darwin", "win32") and not os.environ.get("WAYLAND_DISPLAY")
    return uses_x11 and host not in ("", "unix")


async def copy_to_tmux(text: str) -> bool:
    """Whether the app runs in tmux, and the text is now in its paste buffer."""
    if not os.environ.get("TMUX"):
        return False
    # With -w, tmux also passes the text on to the terminal. Before version 3.2 it refuses that flag.
    if await _succeeds(["tmux", "load-buffer", "-w", "-"], text):
        return True
    return await _succeeds(["tmux", "load-buffer", "-"], text)


async def _succeeds(command: list[str], text: str) -> bool:
    """Run a command with the text as its input."""
    try:
        # xclip stays behind to serve the text. In our session, Ctrl+Z would stop it and a paste would hang.
        process = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True
        )
    except OSError:
        return False
    try:
        await asyncio.wait_for(process.communicate(text.encode()), TIMEOUT_SECONDS)
    except TimeoutError:
        return False
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    return process.returncode == 0
