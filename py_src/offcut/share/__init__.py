"""One versioned document of a scene, read and written as a link or as a preset file.

`exports` writes it as code. It is imported apart, so that a link opens on the first download.
"""

from offcut.share.document import Document, ShareError
from offcut.share.link import from_link, to_link
from offcut.share.preset import from_preset, to_preset

__all__ = ["Document", "ShareError", "from_link", "from_preset", "to_link", "to_preset"]
