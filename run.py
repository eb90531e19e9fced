#!/usr/bin/env python3
"""Set Gradarium up in .venv, then run it.

python3 run.py [serve options]      serve the playground and open it in a browser
python3 run.py test [pytest args]   run the tests; with no arguments, on every core
python3 run.py setup                install what tests and linters need, and run nothing
"""

import hashlib
import os
import platform
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from ctypes.util import find_library
from pathlib import Path

# Python parses the whole file before it runs this check, so the file keeps to the syntax of 3.6.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"Gradarium needs Python 3.11 or newer (3.11 to 3.13 are tested), and this is "
        f"{platform.python_version()}. Install one and run this file with it."
    )

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PINS = ROOT / "pins.txt"
WINDOWS = sys.platform == "win32"
TORCH_CPU_INDEX = "https://download.pytorch.org/whl/cpu"
PIP_SOURCE_SETTINGS = {"index-url", "extra-index-url", "find-links", "no-index"}
HEADLESS_SHELL = "chromium-headless-shell"  # It opens the page with a third less work.

INSTALL_FAILED = """
The install did not finish; pip's reason is above.
- If a download broke off, run the same command again. What has arrived is kept.
- If downloads are slow or blocked, use a mirror: see "Mirrors" in docs/install.md.
- If no matching version was found, use a 64-bit Python 3.11, 3.12 or 3.13.
  PyTorch has no current build for Intel Macs."""


def program(name: str) -> str:
    """The path of a program in the virtual environment."""
    return str(VENV / "Scripts" / f"{name}.exe" if WINDOWS else VENV / "bin" / name)


def succeeds(*command: str, quietly: bool = False) -> bool:
    try:
        return subprocess.run(command, capture_output=quietly).returncode == 0
    except OSError:
        return False


def say(message: str) -> None:
    print(message, flush=True)


def pip_install(*arguments: str) -> bool:
    # Paths are relative to the checkout: pip misreads absolute ones that hold "[" or "#".
    command = [program("python"), "-m", "pip", "install", "--disable-pip-version-check"]
    return subprocess.run([*command, "-c", PINS.name, *arguments], cwd=ROOT).returncode == 0


def make_environment() -> None:
    """Make .venv unless a working one is there. A half-made or orphaned one is replaced."""
    if succeeds(program("python"), "-m", "pip", "--version", quietly=True):
        return
    say(f"Making {VENV}")
    if not succeeds(sys.executable, "-m", "venv", "--clear", str(VENV)):
        sys.exit("Could not make .venv. On Debian or Ubuntu: sudo apt install python3-venv")


def pip_has_own_source() -> bool:
    """Whether the user has told pip, in a file or in the environment, where packages come from."""
    listing = subprocess.run(
        [program("python"), "-m", "pip", "config", "list"], capture_output=True
    ).stdout.decode("utf-8", errors="replace")
    # Each line reads like: global.index-url='...'
    names = {line.partition("=")[0].rpartition(".")[2] for line in listing.splitlines()}
    return bool(names & PIP_SOURCE_SETTINGS)


def wants_cpu_torch() -> bool:
    """On Linux the usual torch brings 2.7 GB of CUDA libraries, of no use without a GPU."""
    return (
        sys.platform == "linux"
        and not succeeds("nvidia-smi", "--list-gpus", quietly=True)
        and not pip_has_own_source()
    )


def install(requirement: str) -> None:
    say("Installing Gradarium's libraries. The first time takes a few minutes.")
    if not pip_install("pip"):
        sys.exit(INSTALL_FAILED)
    if wants_cpu_torch() and not pip_install("--no-deps", "--index-url", TORCH_CPU_INDEX, "torch"):
        say("PyTorch's CPU build could not be fetched. Taking the usual one, 2.7 GB larger.")
    if not pip_install("--editable", requirement):
        sys.exit(INSTALL_FAILED)


def fingerprint() -> str:
    """Changes with anything that calls for a new install, the place of the checkout included."""
    files = PINS.read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    return hashlib.sha256(files + os.fsencode(f"{ROOT} {sys.base_prefix}")).hexdigest()


def set_up(*, for_development: bool) -> None:
    """Install unless a stamp shows that this very install has already run to its end."""
    stamps = [VENV / "installed-to-serve", VENV / "installed-to-develop"]
    needed = stamps if for_development else stamps[:1]
    current = fingerprint()
    if Path(program("python")).exists() and all(
        stamp.exists() and stamp.read_text(encoding="utf-8") == current for stamp in needed
    ):
        return
    make_environment()
    install(".[test,lint]" if for_development else ".")
    for stamp in needed:
        stamp.write_text(current, encoding="utf-8")


def is_root_on_debian() -> bool:
    """As in a container or on a build machine. (Ubuntu's chromium is a snap, of no use there.)"""
    if sys.platform != "linux" or os.geteuid() != 0 or not shutil.which("apt-get"):
        return False
    return platform.freedesktop_os_release()["ID"] == "debian"


def has_chromium() -> bool:
    return any(map(shutil.which, [HEADLESS_SHELL, "chromium", "chromium-browser"]))


def install_system_programs() -> None:
    """Where it is ours to install them: a browser, and what the docs' examples call."""
    missing = [name for name in ("curl", "jq", "unzip") if not shutil.which(name)]
    missing += [] if shutil.which(HEADLESS_SHELL) else [HEADLESS_SHELL]
    missing += [] if find_library("atomic") else ["libatomic1"]  # Playwright's driver needs it.
    if missing and is_root_on_debian():
        say(f"Installing Debian's {', '.join(missing)}")
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        succeeds("apt-get", "update", "-qq")
        succeeds("apt-get", "install", "-y", "-qq", "--no-install-recommends", *missing)


def set_up_tests() -> None:
    with ThreadPoolExecutor() as beside_pip:
        system_programs = beside_pip.submit(install_system_programs)
        set_up(for_development=True)
        system_programs.result()
    # Playwright returns at once when it already has its browser.
    if not (
        has_chromium() or succeeds(program("python"), "-m", "playwright", "install", "chromium")
    ):
        sys.exit(
            "The tests need a browser, and Playwright could not download its own. Run this again, "
            "or put chromium on PATH. On Debian: sudo apt install chromium"
        )


def hand_over(*command: str) -> int:
    """Run the command in this process's stead, so that Ctrl+C and signals reach it."""
    if not WINDOWS:
        os.execv(command[0], command)
    # Windows cannot replace a process. It sends Ctrl+C to the child too, which needs time to stop.
    child = subprocess.Popen(command)
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:
            continue


def main(arguments: list[str]) -> int:
    first, rest = arguments[:1], arguments[1:]
    if first not in (["test"], ["setup"]):
        set_up(for_development=False)
        return hand_over(
            program("gradarium"), "serve", *(rest if first == ["serve"] else arguments)
        )
    set_up_tests()
    if first == ["setup"]:
        return 0
    os.chdir(ROOT)
    return hand_over(program("python"), "-m", "pytest", *(rest or ["--numprocesses", "auto"]))


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the same command again to pick up from here.")
