"""A static host on loopback that can be told to misbehave."""

import gzip
import threading
from contextlib import suppress
from fnmatch import fnmatch
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

from offcut.cli.serve import content_type

SUB_PATH = "/some/where/"
FAULTS = ("404", "500", "cut", "short", "corrupt", "slow", "stall", "mime", "html")
SLOW_PARTS, SLOW_SECONDS = 10, 0.1


class Server:
    """Serves `files` under a sub-path of two origins, `url` and `other_url`.

    Names are relative to that sub-path. `headers` go with every response, and `requests` lists the
    names asked for. CORS is off until `cors` is set, and nothing is cached until `cache` is.
    """

    def __init__(self, files, *, cors=False, cache=False, compress=False):
        self.files = dict(files)
        self.cors, self.cache, self.compress = cors, cache, compress
        self.headers = {}
        self.requests = []
        self.bytes_sent = {}
        self._own_headers = {}
        self._faults = {}
        self._closing = threading.Event()
        self._hosts = [self._listen(), self._listen()]
        self.origin = f"http://127.0.0.1:{self._hosts[0].server_port}"
        self.other_origin = f"http://localhost:{self._hosts[1].server_port}"
        self.url = self.origin + SUB_PATH
        self.other_url = self.other_origin + SUB_PATH

    def add(self, name, content, headers=None):
        """Serve one more file, given as text or bytes, and return its address."""
        self.files[name] = content.encode() if isinstance(content, str) else content
        self._own_headers[name] = headers or {}
        return self.url + name

    def find(self, pattern):
        """The one name that matches a pattern such as `assets/python-*`."""
        (name,) = (name for name in self.files if fnmatch(name, pattern))
        return name

    def fault(self, pattern, kind):
        """Spoil the files that match `pattern` until `mend`.

        `cut` drops the connection half way, `short` serves half as if it were all, `stall` goes
        silent half way, `mime` says text/plain, and `html` answers with a page, as app hosts do.
        """
        assert kind in FAULTS, f"{kind!r} is none of {FAULTS}"
        self._faults[pattern] = kind

    def mend(self):
        self._faults.clear()

    def compress_ahead(self):
        """Do now what a real host has done long before the visitor comes."""
        for content in self.files.values():
            _gzipped(content)

    def close(self):
        self._closing.set()
        for host in self._hosts:
            host.shutdown()
            host.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def _listen(self):
        answer = self._answer

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                with suppress(ConnectionError):
                    answer(self)

            def log_message(self, *_):
                pass

        class Host(ThreadingHTTPServer):
            request_queue_size = 64

        host = Host(("127.0.0.1", 0), Handler)
        threading.Thread(target=host.serve_forever, args=(0.02,), daemon=True).start()
        return host

    def _answer(self, request):
        path = unquote(urlsplit(request.path).path)
        name = (path + "index.html" if path.endswith("/") else path).removeprefix(SUB_PATH)
        self.requests.append(name)
        faults = list(self._faults.items())
        fault = next((kind for pattern, kind in faults if fnmatch(name, pattern)), None)
        status, body, headers = self._response(name, fault)
        request.send_response(status)
        for header, value in headers.items():
            request.send_header(header, value)
        request.end_headers()
        self.bytes_sent[name] = self.bytes_sent.get(name, 0) + len(body)
        if fault in ("cut", "stall"):
            request.wfile.write(body[: len(body) // 2])
            self._closing.wait(None if fault == "stall" else 0)
        elif fault == "slow":
            step = len(body) // SLOW_PARTS + 1
            for start in range(0, len(body), step):
                self._closing.wait(SLOW_SECONDS)
                request.wfile.write(body[start : start + step])
        else:
            request.wfile.write(body)

    def _response(self, name, fault):
        status, body = 200, self.files.get(name)
        headers = {"Content-Type": "text/plain" if fault == "mime" else content_type(name)}
        if body is None or fault in ("404", "500"):
            status, body = 500 if fault == "500" else 404, b"No."
            headers["Content-Type"] = "text/plain"
        elif fault == "html":
            body, headers["Content-Type"] = b"<!doctype html><title>App</title>", "text/html"
        elif fault == "short":
            body = body[: len(body) // 2]
        elif fault == "corrupt":
            middle = len(body) // 2
            body = body[:middle] + b"\0'\"`)\n"[: len(body) - middle] + body[middle + 6 :]
        if self.compress:
            body, headers["Content-Encoding"] = _gzipped(body), "gzip"
        if self.cors:
            headers["Access-Control-Allow-Origin"] = "*"
        headers["Content-Length"] = str(len(body))
        headers["Cache-Control"] = "max-age=3600" if self.cache else "no-store"
        return status, body, headers | self.headers | self._own_headers.get(name, {})


@lru_cache(maxsize=256)
def _gzipped(body):
    return gzip.compress(body, 6)
