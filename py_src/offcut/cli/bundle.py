"""Bundles web/ with esbuild."""

import json
import re
from pathlib import Path, PurePosixPath

from offcut.cli.cache import scratch
from offcut.cli.files import Files, digest, read_tree, write_tree
from offcut.cli.sources import PROJECT, node_modules
from offcut.cli.tools import run

ENTRIES = {
    "offcut": "web/offcut.ts",
    "canvas-confetti": "web/canvas-confetti.ts",
    "index": "web/site/index.ts",
    "embed": "web/site/embed.ts",
}
# Enough to tell versions apart and to catch damage. Digests do not compress, so each digit costs.
HASH_DIGITS = 10
SITE_STYLE = "web/site/site.css"
# The Fontsource style sheet of each face that ships.
FONTS = {
    "Caprasimo": ["caprasimo/400"],
    "Nunito": ["nunito/400", "nunito/600", "nunito/700", "nunito/800"],
    "JetBrains Mono": ["jetbrains-mono/400"],
}
# Stands for the way to assets/ until it is known which output file holds the reference.
TO_ASSETS = "@offcut-assets/"
FONT_IMPORT = re.compile(r"""@import\s+(?:url\()?["']@fontsource/([\w/-]+?)(?:\.css)?["']\)?;""")
FONT_FACE = re.compile(
    r"font-family: '(?P<family>[^']+)';\s*font-style: (?P<style>\w+);[^}]*?"
    r"font-weight: (?P<weight>\d+);[^}]*?files/(?P<file>[\w-]+-latin-[\w-]+\.woff2)"
    r"[^}]*?(?:unicode-range: (?P<range>[^;]+);\s*)?}"
)


class Bundler:
    """Gathers the site's scripts, styles and hashed assets in `files`."""

    def __init__(self) -> None:
        self.files: Files = {}
        self._hashed: dict[str, str] = {}

    def bundle(self, runtime: Files, names: object) -> None:
        """`runtime` holds what the loader downloads; `names` becomes `OFFCUT_NAMES`."""
        # Work on a copy, to which the generated modules can be added.
        with scratch() as work:
            sources = read_tree(PROJECT / "web", "web/")
            write_tree(work, sources)
            runtime = runtime | {"worker.js": _worker(work)}
            write_tree(work, self._asset_module(runtime) | self._font_module())
            self._styles(work, sources)
            self._scripts(work, names)
        self._pages(sources)

    def _pages(self, sources: Files) -> None:
        """Ship the site's pages and pictures. A page names an asset without its hash."""
        for path, content in sources.items():
            folder, _, name = path.rpartition("/")
            if folder == "web/site" and name.endswith((".html", ".svg")):
                for plain, hashed in self._hashed.items():
                    content = content.replace(
                        f"assets/{plain}".encode(), f"assets/{hashed}".encode()
                    )
                self.files[name] = content

    def _add_asset(self, name: str, content: bytes) -> str:
        path = PurePosixPath(name)
        hashed = f"{path.stem}-{digest(content)[:HASH_DIGITS]}{path.suffix}"
        self.files[f"assets/{hashed}"] = content
        self._hashed[name] = hashed
        return hashed

    def _asset_module(self, runtime: Files) -> Files:
        lines = [
            f"export const {name.partition('.')[0]} = {{url: {_url(self._add_asset(name, data))},"
            f' bytes: {len(data)}, sha256: "{digest(data)[:HASH_DIGITS]}"}};'
            for name, data in runtime.items()
        ]
        return {"web/loader/assets.js": "\n".join(lines).encode()}

    def _faces(self, sheet: str) -> list[dict[str, str]]:
        """Ship the Latin WOFF2 faces of a Fontsource style sheet, and describe them."""
        package, _, variant = sheet.partition("/")
        folder = node_modules() / "@fontsource" / package
        css = (folder / f"{variant or 'index'}.css").read_text()
        faces = [match.groupdict("U+0-10FFFF") for match in FONT_FACE.finditer(css)]
        for face in faces:
            content = (folder / "files" / face["file"]).read_bytes()
            face["file"] = self._add_asset(face["file"], content)
        return faces

    def _font_module(self) -> Files:
        faces = [face for sheets in FONTS.values() for s in sheets for face in self._faces(s)]
        rows = (
            f'{{family: "{face["family"]}", weight: "{face["weight"]}",'
            f' unicodeRange: "{face["range"]}", url: {_url(face["file"])}}}'
            for face in faces
        )
        return {"web/loader/faces.js": f"export default [{','.join(rows)}];".encode()}

    def _font_rules(self, font_import: re.Match[str]) -> str:
        return "".join(
            '@font-face{{font-family:"{family}";font-style:{style};font-weight:{weight};'
            'font-display:swap;src:url("assets/{file}");unicode-range:{range}}}'.format(**face)
            for face in self._faces(font_import[1])
        )

    def _styles(self, work: Path, sources: Files) -> None:
        """Minify each sheet in place. The site's own ships as a file, with the fonts it names."""
        sheets = [n for n in sources if n.endswith(".css") and not n.startswith("web/examples/")]
        fonts = ""
        for name in sheets:
            css = sources[name].decode()
            fonts += "".join(map(self._font_rules, FONT_IMPORT.finditer(css)))
            write_tree(work, {name: FONT_IMPORT.sub("", css).encode()})
        in_place = ("--outdir=web", "--outbase=web", "--allow-overwrite")
        _esbuild(work, *sheets, *in_place, "--external:*.svg")
        self.files["site.css"] = fonts.encode() + (work / SITE_STYLE).read_bytes()

    def _scripts(self, work: Path, names: object) -> None:
        entries = [f"{name}={path}" for name, path in ENTRIES.items()]
        _esbuild(
            work,
            *entries,
            "--splitting",
            "--outdir=out",
            "--chunk-names=assets/[name]-[hash]",
            "--loader:.css=text",
            "--loader:.svg=text",
            f"--define:OFFCUT_NAMES={json.dumps(names)}",
        )
        for name, script in read_tree(work / "out").items():
            way = b"./" if name.startswith("assets/") else b"./assets/"
            self.files[name] = script.replace(TO_ASSETS.encode(), way)


def _url(asset: str) -> str:
    """The one form of reference that Vite and webpack follow when they bundle Offcut again."""
    return f'new URL("{TO_ASSETS}{asset}", import.meta.url)'


def _worker(work: Path) -> bytes:
    """One file with no imports, so that it can also start from a blob: or data: URL."""
    # The name keeps a data: URL, which is the whole script, out of every stack trace.
    named = "--footer:js=//# sourceURL=offcut-worker.js"
    return _esbuild(
        work, "web/worker/main.ts", "--external:node:*", "--external:ws", named
    ).encode()


def _esbuild(work: Path, *arguments: str) -> str:
    program = ("node", node_modules() / "esbuild/bin/esbuild")
    options = ("--bundle", "--minify", "--format=esm", "--target=es2022", "--log-level=warning")
    modules = str(node_modules())
    return run("bundle web/", *program, *options, *arguments, cwd=work, NODE_PATH=modules)
