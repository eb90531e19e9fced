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
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from ctypes.util import find_library
from pathlib import Path

PYTHONS = ("3.11", "3.12", "3.13", "3.14")  # Those for which every pin has a wheel.

# Python parses the whole file before it runs this check, so the file keeps to the syntax of 3.6.
# The rest runs on 3.9, which macOS brings along, and looks for a Python that fits.
if sys.version_info < (3, 9):  # noqa: UP036
    sys.exit(
        f"Gradarium needs Python {PYTHONS[0]} to {PYTHONS[-1]}, and this is "
        f"{platform.python_version()}. Install one and run this file with it."
    )

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BACKEND = ROOT / "backend"
PINS = ROOT / "pins.txt"
WINDOWS = sys.platform == "win32"
TORCH_CPU_INDEX = "https://download.pytorch.org/whl/cpu"
PIP_SOURCE_SETTINGS = {"index-url", "extra-index-url", "find-links", "no-index"}
HEADLESS_SHELL = "chromium-headless-shell"  # It opens the page with a third less work.
# Windows allows a path 259 characters, and torch's deepest file lies 192 below the checkout.
LONGEST_ROOT_ON_WINDOWS = 67

INSTALL_FAILED = """
The install did not finish; pip's reason is above.
- If a download broke off, run the same command again. What has arrived is kept.
- If downloads are slow or blocked, use a mirror: see "Mirrors" in docs/install.md.
- If no matching version was found, the mirror may be out of date: try another."""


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


def misfit() -> str:
    """Why the libraries cannot be installed for this Python, and what to get. Empty if they can."""
    return system_misfit() or version_misfit()


def system_misfit() -> str:
    if sys.platform == "win32" and sysconfig.get_platform() != "win-amd64":
        return (
            "PyTorch has no build for a 32-bit or an Arm Python on Windows. Get Python 3.13's "
            '"Windows installer (64-bit)" from python.org, on an Arm computer too.'
        )
    if sys.platform == "darwin" and platform.machine() != "arm64":
        return (
            "PyTorch has no current build for Intel Macs. If this Mac has Apple silicon, then this "
            "Python is for Intel: get Python 3.13 from python.org, and run it without Rosetta."
        )
    if sys.platform == "darwin" and int(platform.mac_ver()[0].partition(".")[0]) < 14:
        return "PyTorch needs macOS 14 or newer. Update macOS."
    return ""


def version_misfit() -> str:
    version = ".".join(platform.python_version_tuple()[:2])
    version += " free-threaded" if sysconfig.get_config_var("Py_GIL_DISABLED") else ""
    if version in PYTHONS:
        return ""
    return (
        f"Gradarium needs Python {PYTHONS[0]} to {PYTHONS[-1]}, and this is {version}. Install "
        "Python 3.13 from python.org or your package manager, and run the same command again."
    )


def fits(*python: str) -> bool:
    """Has that Python judge itself."""
    judge = "import runpy, sys; sys.exit(runpy.run_path(sys.argv[1])['misfit']() or 0)"
    return succeeds(*python, "-c", judge, str(ROOT / "run.py"), quietly=True)


def python_that_fits() -> list[str]:
    """The command of the newest one on this machine, or an empty list."""
    for version in reversed(PYTHONS):
        name, *options = ["py", f"-{version}"] if WINDOWS else [f"python{version}"]
        path = shutil.which(name)
        if path and fits(path, *options):
            return [path, *options]
    return []


def allows_long_paths() -> bool:
    if sys.platform != "win32":
        return True
    import winreg

    settings = r"SYSTEM\CurrentControlSet\Control\FileSystem"
    try:
        with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, settings) as key:
            return bool(winreg.QueryValueEx(key, "LongPathsEnabled")[0])
    except OSError:
        return False


def check_path_length() -> None:
    if len(str(ROOT)) > LONGEST_ROOT_ON_WINDOWS and not allows_long_paths():
        sys.exit(
            f"The path of this folder has {len(str(ROOT))} characters, and Windows leaves room for "
            f"{LONGEST_ROOT_ON_WINDOWS} once PyTorch is in it. Move it to a shorter one, such as "
            r"C:\gradarium, and run the same command there."
        )


def pip_install(*arguments: str) -> bool:
    # Paths are relative to the checkout: pip misreads absolute ones that hold "[" or "#".
    command = [program("python"), "-m", "pip", "install", "--disable-pip-version-check"]
    return subprocess.run([*command, "-c", PINS.name, *arguments], cwd=ROOT).returncode == 0


def make_environment() -> None:
    """Make .venv anew if it is half made, orphaned, or of a Python that does not fit."""
    python = program("python")
    if fits(python) and succeeds(python, "-m", "pip", "--version", quietly=True):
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
    make_pointer_relative()


def make_pointer_relative() -> None:
    """pip points .venv at our code with an absolute path, in UTF-8. Python 3.11 reads it in the
    system's encoding, such as GBK, and so misses a Chinese folder. A relative path is ASCII."""
    pattern = "Lib/site-packages" if WINDOWS else "lib/*/site-packages"
    for pointer in VENV.glob(f"{pattern}/*gradarium.pth"):
        pointer.write_text(os.path.relpath(BACKEND, pointer.parent) + "\n", encoding="ascii")


def put_backend_on_path() -> None:
    """Python skips the pointer if it is marked hidden, as iCloud Drive marks all of .venv."""
    paths = [str(BACKEND), os.environ.get("PYTHONPATH", "")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))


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
    check_path_length()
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
    if misfit():
        python = python_that_fits() or sys.exit(misfit())
        say(f"This Python does not fit. Using {' '.join(python)}")
        return hand_over(*python, str(ROOT / "run.py"), *arguments)
    first, rest = arguments[:1], arguments[1:]
    if first not in (["test"], ["setup"]):
        set_up(for_development=False)
        put_backend_on_path()
        return hand_over(
            program("gradarium"), "serve", *(rest if first == ["serve"] else arguments)
        )
    set_up_tests()
    if first == ["setup"]:
        return 0
    os.chdir(ROOT)
    put_backend_on_path()
    return hand_over(program("python"), "-m", "pytest", *(rest or ["--numprocesses", "auto"]))


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the same command again to pick up from here.")
