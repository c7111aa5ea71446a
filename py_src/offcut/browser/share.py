"""The page's operations on links and presets. A refusal is answered as `{"problem": text}`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import js

from offcut.console.pasted import clean
from offcut.scenes import Confetti
from offcut.share import Document, ShareError, from_link, from_preset, to_link, to_preset
from offcut.share.remote import anchor, withhold

if TYPE_CHECKING:
    from offcut.browser.mount import Mount

__all__ = ["read", "write"]


def read(mount: Mount, link: str = "", preset: bytes = b"") -> dict[str, object]:
    """Apply a link's or a preset's data. Its script and its addresses are only handed back."""
    try:
        document, withheld = withhold(from_link(link) if link else from_preset(bytes(preset)))
        if mount.stage.calm:  # what to make of reduced motion is not for a link to say
            document.params.pop("reduced_motion", None)
        scene = document.show(mount.stage)
    except ShareError as error:
        return {"problem": str(error)}
    mount.stage.frame_callbacks.clear()  # they were written for the scene that has gone
    mount.stage.pointer_callbacks.clear()
    # At rest confetti is an empty stage, which would show nothing of what was shared.
    if isinstance(scene, Confetti) and scene.mode in ("burst", "cannon") and not document.script:
        getattr(scene, scene.mode)()
    return {"script": document.script, "withheld": withheld.params, "addresses": withheld.addresses}


async def write(
    mount: Mount,
    form: str,
    script: str,
    module_url: str,
    page_url: str,
    widget: str = "",
    markup: Sequence[str] = (),
) -> dict[str, object]:
    """The stage as a link's fragment, a preset, an embed snippet or a Python script."""
    if markup:
        script = "\n\n".join(filter(None, (clean(source).strip() for source in markup)))

    def locate(address: str) -> str:
        valid = js.URL.canParse(address, page_url)
        return str(js.URL.new(address, page_url).href) if valid else address

    try:
        document = anchor(Document.of(mount.stage, script), locate)
        if form in ("link", "preset"):
            text = to_link(document, widget) if form == "link" else to_preset(document)
        else:
            await mount.bridge.loadLibrary()
            from offcut.share.exports import to_python, to_snippet

            text = to_python(document) if form == "python" else to_snippet(document, module_url)
    except ShareError as error:
        return {"problem": str(error)}
    return {"text": text, "scene": document.scene}
