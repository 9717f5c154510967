"""The daemon's port as a web server: files, limits, Host and Origin, and the QR codes."""

import gzip
import hashlib
import json
import os
import pty
import re
import subprocess
import tempfile
from pathlib import Path

from support.checks import Checks, check, same
from support.client import Client, player
from support.server import BIN, PIN, ROOT, run
from support.web import connect, fetch, until_closed

load_tests = checks = Checks()
GET = b"GET /icon.svg HTTP/1.1\r\nHost: localhost\r\n"


def exchange(server, request):
    with connect(server) as peer:
        peer.sendall(request)
        return until_closed(peer)


def as_written(body):
    """index.html is served with the addresses of packed files in place of their sources'."""
    return re.sub(rb"built/[0-9a-f]{16}/", b"", body)


def scanned(rows):
    """What zbarimg reads in rows of "0" and "1"."""
    pixels = [" ".join(cell for cell in row for _ in range(4)) for row in rows for _ in range(4)]
    with tempfile.TemporaryDirectory() as folder:
        picture = Path(folder, "qr.pbm")
        picture.write_text(f"P1\n{4 * len(rows[0])} {len(pixels)}\n" + "\n".join(pixels) + "\n")
        command = ["zbarimg", "--quiet", "--raw", "--nodbus", picture]
        return subprocess.check_output(command, text=True, timeout=60).strip()


@checks.with_server()
def every_file_is_served_as_it_is_with_an_etag_and_a_strict_policy(server):
    root = ROOT / "server/web"
    types = {".html": "/html", ".js": "/javascript", ".css": "/css", ".svg": "/svg+xml"}
    for file in (each for each in root.rglob("*") if each.suffix in types):
        path = f"/{file.relative_to(root)}"
        response = fetch(server, path)
        same((path, response.status, as_written(response.body)), (path, 200, file.read_bytes()))
        check(types[file.suffix] in response.headers["Content-Type"], path)
        again = fetch(server, path, If_None_Match=response.headers["ETag"])
        same((again.status, again.body), (304, b""))
    index = fetch(server, "/?from=qr", If_None_Match='"stale"')
    same(as_written(index.body), (root / "index.html").read_bytes())
    policy = index.headers["Content-Security-Policy"]
    check("default-src 'none'" in policy and "unsafe" not in policy, policy)
    head = exchange(server, b"HEAD / HTTP/1.0\r\nHost: localhost\r\n\r\n")
    check(head.endswith(b"\r\n\r\n") and b"Length: %d\r" % len(index.body) in head, head)


@checks.with_server()
def what_the_index_names_is_compressed_on_request_and_cached_for_good(server):
    index = fetch(server)
    same(index.headers["Cache-Control"], "no-cache")
    named = re.findall(r'"([\w/]+\.(?:js|css|svg))"', index.body.decode())
    check(len(named) > 3, named)
    for path in named:
        plain = fetch(server, f"/{path}")
        check("immutable" in plain.headers["Cache-Control"], path)
        check(hashlib.sha256(plain.body).hexdigest()[:16] in path, path)
        packed = fetch(server, f"/{path}", Accept_Encoding="deflate, gzip")
        same(packed.headers["Content-Encoding"], "gzip")
        same(packed.headers["Vary"], "Accept-Encoding")
        same(gzip.decompress(packed.body), plain.body)
        check(len(packed.body) < len(plain.body), path)
        check(packed.headers["ETag"] != plain.headers["ETag"], path)
    for accepted, encoding in [
        ("GZIP ; q=0.5", "gzip"),
        ("br, gzip;q=1.0", "gzip"),
        ("gzip;q=0", None),
        ("gzip;q=0.000, br", None),
        ("gzip;q=", None),
        ("notgzip", None),
    ]:
        response = fetch(server, Accept_Encoding=accepted)
        same((accepted, response.headers["Content-Encoding"]), (accepted, encoding))
    same(fetch(server, "/built/0123456789abcdef/main.js").status, 404)


@checks.with_server()
def nothing_else_is_served(server):
    for path in "/battisi.db", "/../battisi.db", "/net", "/games", "/types.d.ts":
        same((path, fetch(server, path).status), (path, 404))
    same(fetch(server, "/ws").status, 426)
    response = fetch(server, method="POST")
    same((response.status, response.headers["Allow"]), (405, "GET, HEAD"))


@checks.with_server("--allow-host", "Board.Example")
def only_this_box_s_names_are_answered(server):
    for host in "127.0.0.1", "localhost", f"{os.uname().nodename}", "board.example:8080":
        same((host, fetch(server, Host=host).status), (host, 200))
    renamed = f"{os.uname().nodename.split('.')[0]}-2.local"  # By Avahi, after a collision.
    same(fetch(server, Host=renamed).status, 200)
    for host in "other.example", "192.0.2.1", "localhost.other.example":
        response = fetch(server, Host=host)
        same((host, response.status), (host, 403))
        check(b"--allow-host" in response.body, response.body)


@checks.plain
def a_bad_host_or_origin_flag_is_explained():
    for flag, value in ("--allow-host", "box:80"), ("--allow-origin", "club.example"):
        result = run("battisid", "--listen", "127.0.0.1", "--no-mdns", flag, value)
        same(result.returncode, 2)
        check(flag in result.stderr and value in result.stderr, result.stderr)


@checks.with_server()
def bad_requests_get_a_status_and_a_close(server):
    for status, request in [
        (400, b"GET / HTTP/1.1\r\nConnection: close\r\n\r\n"),
        (400, GET + b"Host: localhost\r\nConnection: close\r\n\r\n"),
        (400, GET + b"no colon\r\n\r\n"),
        (431, GET + b"Cookie: " + b"x" * 9000 + b"\r\n\r\n"),
        (431, GET + b"A: b\r\n" * 20000),
        (200, GET + b"Content-Length: %d\r\n\r\n" % (len(GET) + 2) + GET + b"\r\n"),
    ]:
        same(re.findall(rb"HTTP/1.1 (\d+)", exchange(server, request)), [b"%d" % status])
    client = Client(server)
    client.write(b"GET ME A GAME\n")
    client.expect("error", code="bad_json")


@checks.with_server()
def the_requests_of_plain_tools_and_proxies_are_answered(server):
    end = b" HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n"
    for request in [
        b"GET /healthz HTTP/1.0\r\n\r\n",
        b"GET http://localhost/healthz" + end,
        b"\r\nGET /healthz" + end,
        b"GET /healthz?" + b"x" * 5000 + end,
    ]:
        response = exchange(server, request)
        check(re.match(rb"HTTP/1.[01] 200 ", response), (request[:40], response))
        check(re.search(rb"\r\nDate: \w{3}, \d\d \w{3} \d{4} [\d:]{8} GMT\r\n", response), response)


@checks.with_server()
def a_spare_socket_is_closed_in_silence(server):
    with connect(server) as peer:
        same(until_closed(peer), b"")


@checks.with_server()
def a_request_may_come_in_pieces_and_a_connection_serves_a_hundred(server):
    with connect(server) as peer:
        for byte in GET + b"\r\n":
            peer.sendall(bytes([byte]))
        peer.sendall((GET + b"\r\n") * 120)
        same(until_closed(peer).count(b"HTTP/1.1 200 OK"), 100)


@checks.with_server("--max-connections", "2")
def an_unfinished_request_holds_a_place_until_its_time_is_up(server):
    player(server)
    with connect(server) as peer:
        peer.sendall(GET + b"\r\n" + GET)
        check(peer.recv(1), "no response")
        Client(server).expect("error", code="server_full")
        same(until_closed(peer).count(b"200 OK"), 1)
    same(fetch(server).status, 200)


@checks.with_server()
def an_invitation_repeats_the_asker_s_pin_and_never_gives_the_real_one(server):
    base = f"http://127.0.0.1:{server.port}/"
    for query in "", "?k=1111&g=K7QM2X", "?g=K7QM2X&t=12":
        address = base + query.replace("?", "#")
        invitation = json.loads(fetch(server, f"/invite{query}").body)
        same((invitation["address"], scanned(invitation["qr"])), (address, address))
    for query in "k=12", 'g="><b>X', "t=12", "g=K7QM2X&t=", "g=K7QM2X&t=1x":
        same(fetch(server, f"/invite?{query}").status, 400)


@checks.plain
def at_a_terminal_the_daemon_prints_its_address_as_a_qr_code():
    screen, terminal = pty.openpty()
    with tempfile.TemporaryDirectory() as folder, open(screen, encoding="utf-8") as output:
        flags = ["--listen", "127.0.0.1", "--no-mdns", "--port", "0", "--tables", "0"]
        command = [BIN / "battisid", *flags, "--pin", PIN, "--data-dir", folder]
        with subprocess.Popen(command, stdout=terminal, stderr=subprocess.DEVNULL) as daemon:
            os.close(terminal)
            try:
                text = output.readline()
                while "Join code" not in text:
                    text += output.readline()
            finally:
                daemon.kill()
    port = re.search(r"listening on \S+:(\d+)", text)[1]
    lines = re.findall(r"m([ ▀▄█]+)\x1b", text)
    rows = ["".join("01"[c in dark] for c in line) for line in lines for dark in ("▀█", "▄█")]
    same(scanned(rows), f"http://127.0.0.1:{port}/#k={PIN}")
