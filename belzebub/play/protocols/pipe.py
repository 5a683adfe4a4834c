"""An engine's standard input and output, kept from the student's code that may run inside it."""

import contextlib
import io
import os
import queue
import re
import threading

_MOST_REMARKS = 100
_ACTED_ON = re.compile("offer|not found|no such file|permission denied", re.IGNORECASE)


class Pipe:
    """From now on `input()` finds nothing, and what `print` writes becomes remarks to the client.

    Standard error would not do for them: xboard reads it as if it were standard output.
    """

    def __init__(self, remark: str) -> None:
        self.is_terminal = os.isatty(0)
        self.arrivals: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        """The client's lines, and then None."""
        self._source, self._sink = os.dup(0), open(os.dup(1), "wb")  # noqa: SIM115
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        os.dup2(nowhere, 1)
        self.remarks = _Remarks(self, remark)

    def listen(self) -> None:
        """Begin to read, on a thread."""
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        with contextlib.suppress(OSError), open(self._source, "rb", closefd=False) as source:
            for line in source:
                self.arrivals.put(line.decode("utf-8-sig", errors="replace"))
        self.arrivals.put(None)

    def say(self, line: str) -> None:
        self._sink.write(line.encode("ascii", "replace") + b"\n")
        self._sink.flush()

    def allow_remarks(self) -> None:
        """A `print` at every node would swamp the client, so each command has an allowance."""
        self.remarks.left = _MOST_REMARKS


class _Remarks(io.StringIO):
    def __init__(self, pipe: Pipe, prefix: str) -> None:
        super().__init__()
        self.pipe, self.prefix = pipe, prefix
        self.left, self.unfinished = _MOST_REMARKS, ""

    def write(self, text: str) -> int:
        *lines, rest = (self.unfinished + text).split("\n")
        self.unfinished = rest[:300]
        for line in lines[: self.left]:
            self.left -= 1
            self.pipe.say(defused(f"{self.prefix} {line if self.left else '(and so on)'}"))
        return len(text)


def printable(text: str) -> str:
    """Text that is safe to send back: one short line of ASCII."""
    return "".join(each if " " <= each <= "~" else "?" for each in text[:300])


def defused(text: str) -> str:
    """The same, without the words on which xboard acts wherever they stand in a line."""
    return _ACTED_ON.sub("...", printable(text))
