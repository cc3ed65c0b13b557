"""A running server, as its users meet it: python -m benchmarks.live

It times the first previews with holidays, and a keystroke to its painted preview in Chromium. Then
50 clients preview for a minute.
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.preview import DRAFTS, links
from benchmarks.timing import duration, print_table

CLIENTS = 50
SECONDS = 60
_KEYSTROKES = 40
# From the key going down to the frame after the one that shows the new sentence.
_WATCH = """() => {
    let pressed;
    window.times = [];
    addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
    new MutationObserver(() => requestAnimationFrame(() => setTimeout(() => {
        times.push((performance.now() - pressed) / 1000);
    }))).observe(document.querySelector(".sentence"), { characterData: true, subtree: true });
}"""


@contextmanager
def _server() -> Iterator[tuple[int, psutil.Process]]:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    manage = Path(__file__).parent.parent / "manage.py"
    command = [sys.executable, str(manage), "serve", "--port", str(port), "--no-browser"]
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"SCHEDULE_DESIGNER_DATA": folder}
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as server:
            try:
                assert server.stdout
                server.stdout.readline()  # It says where it is serving once it is.
                yield port, psutil.Process(server.pid)
            finally:
                server.terminate()


def _first_previews(port: int, place: str) -> Iterator[float]:
    connection = HTTPConnection("127.0.0.1", port, timeout=30)
    for link in islice(links({"rule_not_on": "holidays", "rule_holidays": place}), 3):
        begun = time.perf_counter()
        connection.request("GET", link, headers={"HX-Request": "true"})
        connection.getresponse().read()
        yield time.perf_counter() - begun


def _keystrokes(port: int) -> list[float]:
    with sync_playwright() as playwright:
        path = shutil.which("chromium")
        browser = playwright.chromium.launch(
            executable_path=path, channel=None if path else "chrome"
        )
        page = browser.new_page(viewport={"width": 1400, "height": 1300})
        page.goto(f"http://127.0.0.1:{port}{next(links({}))}", wait_until="networkidle")
        page.evaluate(_WATCH)
        for number in range(_KEYSTROKES):
            page.locator("#interval").select_text()
            page.keyboard.press(str(2 + number % 8))
            while page.evaluate("times.length") <= number:
                page.wait_for_timeout(100)
        times: list[float] = page.evaluate("times")
        return times


def _client(port: int, number: int, until: float) -> tuple[int, int]:
    """Its previews, and how many of them failed."""
    connection = HTTPConnection("127.0.0.1", port, timeout=30)
    drafts = [links(fields | {"interval": str(1 + number % 9)}) for fields in DRAFTS.values()]
    done = failed = 0
    for each in cycle(drafts):
        if time.monotonic() > until:
            break
        try:
            connection.request("GET", next(each), headers={"HX-Request": "true"})
            response = connection.getresponse()
            failed += b"data-link=" not in response.read() or response.status != 200
        except OSError:
            connection.close()
            failed += 1
        done += 1
    return done, failed


def main() -> None:
    with _server() as (port, server):
        print_table(
            ["Previews with holidays, at once", "First", "Second", "Third"],
            [[each, *map(duration, _first_previews(port, each))] for each in ("Texas", "Japan")],
        )
        times = _keystrokes(port)
        print_table(
            ["Keystroke to paint", "Median", "Slowest"],
            [[f"{len(times)} keys", duration(median(times)), duration(max(times))]],
        )
        until = time.monotonic() + SECONDS
        with ThreadPoolExecutor(CLIENTS) as pool:
            clients = [pool.submit(_client, port, number, until) for number in range(CLIENTS)]
            memory = []
            for _ in range(4):
                time.sleep(SECONDS / 4)
                memory.append(f"{server.memory_info().rss / 2**20:.0f} MB")
        done, failed = map(sum, zip(*(client.result() for client in clients), strict=True))
        print_table(
            ["Clients", "Previews", "Errors", "Memory, each quarter"],
            [[CLIENTS, f"{done:,}", failed, ", ".join(memory)]],
        )


if __name__ == "__main__":
    main()
