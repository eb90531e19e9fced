import io
import socket
import sys
from types import SimpleNamespace

import httpx
import psutil
import pytest
import segno

from gradarium.cli.links import print_greeting
from gradarium.server.settings import Settings
from tests.serving import serving

INTERFACES = {
    "lo": "127.0.0.1",
    "docker0": "172.17.0.1",
    "Ethernet 2": "192.168.56.1",  # VirtualBox's, on Windows.
    "Mihomo": "198.18.0.2",
    "eth0": "192.0.2.9",
    "eth1": "169.254.3.4",
    "wlan0": "192.168.1.20",
}
TOP_AND_BOTTOM_DARK = {" ": (1, 1), "▄": (1, 0), "▀": (0, 1), "█": (0, 0)}


@pytest.fixture
def settings(monkeypatch):
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in INTERFACES.items()
    }
    states = {name: SimpleNamespace(isup=name != "eth0") for name in INTERFACES}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    return Settings("0.0.0.0", 8000, "abc", frozenset(), None, 1, 1)


def test_the_class_link_has_the_real_networks_address_and_its_qr_code(settings, capsys):
    print_greeting(settings, None)
    own, for_class, *drawing, _, _, other = capsys.readouterr().out.splitlines()
    link = "http://192.168.1.20:8000/?key=abc"
    assert own.endswith(" http://localhost:8000/?key=abc")
    assert for_class.endswith(f" {link}")
    assert other.endswith(" http://172.17.0.1:8000/?key=abc")
    halves = (zip(*map(TOP_AND_BOTTOM_DARK.get, line), strict=True) for line in drawing)
    rows = [row for pair in halves for row in pair]
    assert rows[:-1] == list(segno.make_qr(link).matrix_iter(border=2))


def test_a_log_in_a_windows_code_page_gets_the_link_and_no_escape_codes(settings, monkeypatch):
    log = io.BytesIO()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(log, encoding="cp1252"))
    print_greeting(settings, None)
    assert b"http://192.168.1.20:8000/?key=abc" in log.getvalue()
    assert b"\x1b" not in log.getvalue()


def test_a_public_address_needs_the_key_even_on_loopback():
    with serving("--public-url", "https://class.example/learn") as server:
        key = server.link.partition("?key=")[2]
        assert server.process.stdout.readline().endswith(f"//class.example/learn/?key={key}\n")
        url, proxied = f"{server.url}/api/catalog", {"Host": "class.example"}
        assert httpx.get(url, headers=proxied).status_code == 401
        assert httpx.get(url, headers=proxied | {"Authorization": f"Bearer {key}"}).is_success
