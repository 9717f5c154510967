"""Where a server is: HOST[:PORT], a join code or a browser address."""

from __future__ import annotations

import ipaddress
import re
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from .text import excerpt

DEFAULT_PORT = 16032
LONGEST_ADDRESS = 512
_LOCAL_NETWORKS = ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "127.0.0.0/8", "::1/128")


class Address(NamedTuple):
    host: str
    port: int
    pin: str | None = None

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_pin(text: str) -> str:
    if not re.fullmatch("[0-9]{4}", text):
        raise ValueError("the PIN must be 4 digits")
    return text


def parse_address(text: str) -> Address:
    if len(text) > LONGEST_ADDRESS:
        raise ValueError(f"an address has {LONGEST_ADDRESS} characters at most")
    text = text.strip()
    return _from_code(text.lower()) if "://" in text else _from_host(text, DEFAULT_PORT)


def _from_host(text: str, default_port: int) -> Address:
    host, port = text, str(default_port)
    if "]:" in text or text.count(":") == 1:  # A bare IPv6 address has several, and no port.
        host, _, port = text.rpartition(":")
    if host.startswith("[") and host.endswith("]"):
        host = host[1:-1]
    if not re.fullmatch(r"([\w:%-]{1,63}\.)*[\w:%-]{1,63}\.?", host, re.ASCII):
        raise ValueError(f"{excerpt(text)} is not HOST[:PORT], a join code or a browser address")
    return Address(host, _port(port))


def _from_code(text: str) -> Address:
    parts = urlsplit(text)
    if parts.scheme == "http":
        host, port, _ = _from_host(parts.netloc, 80)
        pairs = [("h", host), ("p", str(port)), *parse_qsl(parts.fragment, True)]
    elif (parts.scheme, parts.netloc, parts.path.strip("/")) == ("battisi", "join", ""):
        pairs = parse_qsl(parts.query, True)
    else:
        raise ValueError("a join code starts with battisi://join? or http://")
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise ValueError("the code gives a field twice")
    if fields.get("v", "1") != "1":
        raise ValueError(f"the code is for protocol version {excerpt(fields['v'])}, not 1")
    host = fields.get("h", "")
    if not _is_local(host):
        raise ValueError(
            f"the host {excerpt(host)} is not in 10/8, 172.16/12, 192.168/16 or loopback"
        )
    pin = parse_pin(fields["k"]) if "k" in fields else None
    return Address(host, _port(fields.get("p", str(DEFAULT_PORT))), pin)


def _is_local(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    # Some resolvers read a leading zero as octal, which would be another host.
    plain = str(address) == host
    return plain and any(address in ipaddress.ip_network(each) for each in _LOCAL_NETWORKS)


def _port(text: str) -> int:
    if not re.fullmatch("[0-9]{1,5}", text) or not 1 <= int(text) <= 65535:
        raise ValueError(f"the port must be from 1 to 65535, not {excerpt(text)}")
    return int(text)
