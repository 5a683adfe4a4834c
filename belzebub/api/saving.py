"""Writing a file so that a full disk or an interrupt cannot destroy the one that was there."""

import errno
import os
import secrets
import shutil
from pathlib import Path

_STREAMS = (Path("/dev"), Path("/dev/fd"))


def save(path: Path, content: bytes) -> None:
    """Write a file whole, or leave the old one as it was and raise an `OSError` that names it.

    The standard library has no call for this: the content goes to a draft beside the file,
    which then takes its place in one step. A link stays a link, and permissions are kept.
    """
    if path.parent in _STREAMS or (path.exists() and not path.is_file()):
        path.write_bytes(content)  # `/dev/stdout` or a pipe has no old content, and must stay.
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".belzebub-{secrets.token_hex(8)}.part")
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())  # Some disks only admit here that they are full.
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        if os.path.lexists(draft):
            draft.unlink()
