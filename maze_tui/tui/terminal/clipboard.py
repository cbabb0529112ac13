"""The system's clipboard. Textual only asks the terminal to copy, which many ignore without a word."""

import asyncio
import os
import sys
from subprocess import DEVNULL, PIPE

PATIENCE = 3

_COPY_AND_CHECK = """
import sys, pyperclip
text = sys.stdin.buffer.read().decode()
pyperclip.copy(text)
sys.exit(pyperclip.paste() != text)
"""


async def copy_to_system_clipboard(text: str) -> bool:
    """Whether the text is known to be on the clipboard of the machine that the user sits at."""
    if os.environ.get("SSH_CONNECTION") and not os.environ.get("DISPLAY"):
        return False
    # In a process of its own, because the programs that pyperclip runs may hang, or write on the screen.
    command = [sys.executable, "-P", "-c", _COPY_AND_CHECK]
    try:
        process = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL)
    except OSError:
        return False
    try:
        await asyncio.wait_for(process.communicate(text.encode()), PATIENCE)
    except TimeoutError:
        return False
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    return process.returncode == 0
