"""A stand-in for Hugging Face on this computer. Like the real one, it offers its weights through Xet."""

import hashlib
import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

NAME, COMMIT = "tiny/bert", "c0ffee" * 6 + "abcd"


def xet_hash(content):
    return hashlib.blake2s(content).hexdigest()


def entry(file):
    content = file.read_bytes()
    found = {"type": "file", "path": file.name, "size": len(content)}
    found["oid"] = hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest()
    if file.suffix == ".safetensors":
        found["lfs"] = {"oid": hashlib.sha256(content).hexdigest(), "size": len(content), "pointerSize": 134}
        found["xetHash"] = xet_hash(content)
    return found


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        """The status, the headers and the body."""
        hub, path = self.server, self.path.partition("?")[0]
        file = hub.folder / path.rpartition("/")[2]
        if hub.status:
            return hub.status, {}, b""
        if path.startswith(f"/api/models/{NAME}/tree/"):
            return 200, {}, json.dumps(list(map(entry, hub.folder.iterdir()))).encode()
        if f"{path}/".startswith(f"/api/models/{NAME}/"):
            return 200, {}, json.dumps({"id": NAME, "sha": COMMIT}).encode()
        if not path.startswith(f"/{NAME}/resolve/") or not file.is_file():
            return 404, {}, b""
        if hub.fault == "gated":
            return 403, {"X-Error-Code": "GatedRepo"}, b""
        about = entry(file)
        headers = {"ETag": about.get("lfs", about)["oid"], "X-Repo-Commit": COMMIT}
        if "xetHash" in about:
            headers |= {"X-Xet-Hash": about["xetHash"], "X-Xet-Refresh-Route": f"{hub.url}/xet"}
        return 200, headers, file.read_bytes()

    def do_HEAD(self):
        self.server.requests.append((self.command, self.path))
        status, headers, body = self.answer()
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(name, value)
        self.end_headers()
        return body

    def do_GET(self):
        body = self.do_HEAD()
        if self.path.endswith(".safetensors"):
            body = {"cut": b"", "garbled": body[:-4] + b"oops"}.get(self.server.fault, body)
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Hub(ThreadingHTTPServer):
    status = None  # the answer to every request, if set
    fault = None  # "gated", or for the weights over HTTP, "cut" or "garbled"
    xet_is_blocked = False

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder, self.requests, self.url = folder, [], f"http://127.0.0.1:{self.server_port}"

    def xet_get(self, *, incomplete_path, xet_file_data, **_):
        """In place of huggingface_hub's, which talks to other hosts."""
        if self.xet_is_blocked:
            raise RuntimeError("CAS service error")
        self.requests.append(("XET", COMMIT))
        contents = {xet_hash(file.read_bytes()): file.read_bytes() for file in self.folder.iterdir()}
        incomplete_path.write_bytes(contents[xet_file_data.file_hash])


@contextmanager
def serving(folder):
    """Serve `folder` as the model tiny/bert."""
    with Hub(folder) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
