"""Serves a built site from memory, on loopback."""

import mimetypes
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

from offcut.cli.files import Files
from offcut.cli.tools import BuildError

HOST = "127.0.0.1"
USUAL_PORT = 8000
# The system's own table may lack these or, on Windows, call a script plain text.
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".woff2": "font/woff2",
}


def content_type(name: str) -> str:
    known = TYPES.get(PurePosixPath(name).suffix) or mimetypes.guess_type(name)[0]
    return known or "application/octet-stream"


def serve(site: Files, port: int | None) -> None:
    with _listen(_handler(site), port) as server:
        print(f"Serving on http://{HOST}:{server.server_port}/ (Ctrl+C stops)", flush=True)
        server.serve_forever()


def _listen(handler: type[BaseHTTPRequestHandler], port: int | None) -> ThreadingHTTPServer:
    if port is None:
        with suppress(OSError):
            return ThreadingHTTPServer((HOST, USUAL_PORT), handler)
    try:
        return ThreadingHTTPServer((HOST, port or 0), handler)
    except OSError as error:
        raise BuildError(f"Port {port}: {error.strerror}. Choose another with --port.") from error


def _handler(site: Files) -> type[BaseHTTPRequestHandler]:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            with suppress(ConnectionError):  # The visitor may leave in mid-download.
                self.wfile.write(self._send_headers())

        def do_HEAD(self) -> None:
            self._send_headers()

        def _send_headers(self) -> bytes:
            path = unquote(urlsplit(self.path).path)
            name = (path + "index.html" if path.endswith("/") else path).removeprefix("/")
            if name not in site:
                if f"{name}/index.html" in site:
                    self.send_response(HTTPStatus.FOUND)
                    self.send_header("Location", f"/{name}/")
                    self.end_headers()
                else:
                    self.send_error(HTTPStatus.NOT_FOUND)
                return b""
            hashed = name.startswith("assets/")
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", content_type(name))
            self.send_header("Content-Length", str(len(site[name])))
            self.send_header("Cache-Control", "max-age=31536000" if hashed else "no-cache")
            # So that a site in the making on another port can embed this one.
            self.send_header("Access-Control-Allow-Origin", "*")
            self.end_headers()
            return site[name]

        def log_message(self, format: str, *args: object) -> None:
            """Stay quiet: a line for each request would bury the address."""

    return Handler
