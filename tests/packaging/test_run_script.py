"""run.py, with every program it would start replaced by a recorder."""

import ast
import importlib.util
import os
import platform
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
REALLY_RUN = subprocess.run


class Machine:
    """Answers for pip and nvidia-smi, and remembers what was installed and started."""

    def __init__(self, script):
        self.script = script
        self.has_gpu = False
        self.pip_config = b""
        self.failing_word = None
        self.programs = {"apt-get", "chromium-headless-shell", "curl", "jq", "unzip", "libatomic1"}
        self.downloaded_browser = False
        self.fitting = set()  # The names of the Pythons that fit.
        self.installs = []
        self.started = None

    def run(self, command, **_):
        command = list(command)
        python = Path(self.script.program("python"))
        works = self.failing_word not in command
        if command[0] == "nvidia-smi":
            works = self.has_gpu
        elif command[:2] == ["apt-get", "install"] and works:
            self.programs.update(word for word in command[2:] if not word.startswith("-"))
        elif "playwright" in command:
            self.downloaded_browser = works
        elif "venv" in command:
            python.parent.mkdir(parents=True, exist_ok=True)
            python.touch()
            self.fitting.add("python")
        elif "-c" in command[1:3]:
            works = " ".join([Path(command[0]).name, *command[1:-3]]) in self.fitting
        elif "--version" in command:
            works = python.exists()
        elif command[2:4] == ["pip", "install"]:
            self.installs.append(command)
        return subprocess.CompletedProcess(command, 0 if works else 1, self.pip_config)

    def hand_over(self, *command):
        self.started = [Path(command[0]).stem, *command[1:]]
        return 0

    def start(self, *arguments):
        """The last argument of each install that this start makes."""
        self.installs.clear()
        self.script.main(list(arguments))
        return [command[-1] for command in self.installs]


@pytest.fixture
def machine(tmp_path, monkeypatch):
    for name in ("run.py", "pins.txt", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    spec = importlib.util.spec_from_file_location("run", tmp_path / "run.py")
    script = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(script)
    machine = Machine(script)
    monkeypatch.setattr(subprocess, "run", machine.run)
    monkeypatch.setattr(script, "hand_over", machine.hand_over)
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(shutil, "which", lambda name: name if name in machine.programs else None)
    monkeypatch.setattr(script, "find_library", lambda name: f"lib{name}1" in machine.programs)
    monkeypatch.setenv("DEBIAN_FRONTEND", "")
    monkeypatch.setenv("PYTHONPATH", "")
    monkeypatch.chdir(tmp_path)
    return machine


def test_options_reach_the_server_and_pytest(machine):
    machine.start("--port", "9000")
    assert machine.started == ["gradarium", "serve", "--port", "9000"]
    machine.start("test", "-k", "dropout")
    assert machine.started == ["python", "-m", "pytest", "-k", "dropout"]
    machine.start("test")
    assert machine.started == ["python", "-m", "pytest", "--numprocesses", "auto"]


def test_it_installs_again_only_when_something_changed(machine):
    assert machine.start()[-1] == "."
    assert machine.start() == []
    assert machine.start("test")[-1] == ".[test,lint]"
    assert machine.start("test") == machine.start() == []
    machine.script.PINS.write_text("torch==2.14.0\n", encoding="utf-8")
    assert machine.start()[-1] == "."


def test_a_broken_install_is_picked_up_by_the_next_start(machine):
    machine.failing_word = "--editable"
    with pytest.raises(SystemExit, match="run the same command again"):
        machine.start()
    assert machine.started is None
    machine.failing_word = None
    assert machine.start()[-1] == "."


def test_linux_without_a_gpu_takes_the_cpu_build(machine):
    machine.pip_config = b"global.timeout='60'\n"
    assert machine.start() == ["pip", "torch", "."]
    assert machine.script.TORCH_CPU_INDEX in machine.installs[1]


def test_an_unreachable_cpu_index_is_reported_and_not_fatal(machine, capsys):
    machine.failing_word = machine.script.TORCH_CPU_INDEX
    assert machine.start()[-1] == "."
    assert "2.7 GB" in capsys.readouterr().out


@pytest.mark.parametrize(
    "setting",
    [b"global.index-url='https://mirror.example/simple'", b":env:.find-links='/wheels'"],
)
def test_a_configured_source_is_the_only_one_used(machine, setting):
    machine.pip_config = setting
    assert machine.start() == ["pip", "."]


def test_a_gpu_gets_the_usual_build(machine):
    machine.has_gpu = True
    assert machine.start() == ["pip", "."]


def test_other_systems_get_the_usual_build(machine, monkeypatch):
    pretend(monkeypatch, "darwin", "arm64", macos="14.0")
    assert machine.start() == ["pip", "."]


def pretend(monkeypatch, system, processor, python="3.13", macos=""):
    sysconfig.get_config_vars()  # While it can still find this system's.
    monkeypatch.setattr(sys, "platform", system)
    monkeypatch.setattr(sysconfig, "get_platform", lambda: processor)
    monkeypatch.setattr(platform, "machine", lambda: processor)
    monkeypatch.setattr(platform, "mac_ver", lambda: (macos, (), processor))
    monkeypatch.setattr(platform, "python_version_tuple", lambda: (*python.split("."), "0"))


@pytest.mark.parametrize(
    ("computer", "advice"),
    [
        (("linux", "x86_64", "3.15"), "this is 3.15. Install Python 3.13"),
        (("darwin", "arm64", "3.9", "26.1"), "this is 3.9. Install Python 3.13"),
        (("darwin", "arm64", "3.9", "13.7.1"), "macOS 14 or newer"),
        (("darwin", "x86_64", "3.13", "15.1"), "Intel Macs"),
        (("win32", "win-arm64"), r"Windows installer \(64-bit\)"),
        (("win32", "win32"), r"Windows installer \(64-bit\)"),
    ],
)
def test_what_has_no_torch_is_told_so_before_any_download(machine, monkeypatch, computer, advice):
    pretend(monkeypatch, *computer)
    with pytest.raises(SystemExit, match=advice):
        machine.start()
    assert not machine.script.VENV.exists()


@pytest.mark.parametrize(("is_windows", "found"), [(False, "python3.12"), (True, "py -3.12")])
def test_a_python_that_fits_is_found_and_takes_over(machine, monkeypatch, is_windows, found):
    pretend(monkeypatch, "linux", "x86_64", "3.15")
    machine.script.WINDOWS = is_windows
    machine.programs |= {"py", "python3.13", "python3.12", "python3.11"}
    machine.fitting = {found, "python3.11", "py -3.11"}
    handed = []
    monkeypatch.setattr(machine.script, "hand_over", lambda *command: handed.extend(command))
    assert machine.start("--port", "9000") == []
    assert handed == [*found.split(), str(machine.script.ROOT / "run.py"), "--port", "9000"]


def test_an_environment_of_a_python_that_does_not_fit_is_replaced(machine, capsys):
    machine.failing_word = "--editable"
    for is_unfit, is_made in [(False, True), (False, False), (True, True)]:
        if is_unfit:
            machine.fitting.clear()
        with pytest.raises(SystemExit):
            machine.start()
        assert ("Making" in capsys.readouterr().out) == is_made


def test_a_path_too_long_for_windows_is_refused_before_any_download(machine, monkeypatch):
    monkeypatch.setattr(machine.script, "allows_long_paths", lambda: False)
    machine.script.ROOT = Path("x" * 67)
    machine.script.check_path_length()
    machine.script.ROOT = Path("x" * 68)
    monkeypatch.setattr(machine.script, "fingerprint", str)
    with pytest.raises(SystemExit, match="Move it to a shorter one"):
        machine.start()
    assert machine.installs == []


def test_our_code_is_found_under_a_chinese_path_and_with_its_pointer_hidden(machine, tmp_path):
    script = machine.script
    script.VENV, script.BACKEND = tmp_path / "课程" / ".venv", tmp_path / "课程" / "backend"
    venv.create(script.VENV, symlinks=os.name == "posix")
    script.BACKEND.mkdir()
    (script.BACKEND / "ours.py").touch()
    pointer = next(script.VENV.rglob("site-packages")) / "_editable_impl_gradarium.pth"
    pointer.write_text(str(script.BACKEND), encoding="utf-8")

    def is_found():
        not_utf8 = os.environ | {"LC_ALL": "C"}
        return not REALLY_RUN(
            [script.program("python"), "-c", "import ours"], env=not_utf8
        ).returncode

    script.install(".")
    assert is_found()
    pointer.unlink()
    assert not is_found()
    machine.start()
    assert is_found()


@pytest.mark.parametrize(
    ("user", "system", "by_apt"),
    [(0, "debian", True), (0, "ubuntu", False), (1000, "debian", False)],
)
def test_a_machine_with_no_browser_gets_one(machine, monkeypatch, user, system, by_apt):
    machine.programs = {"apt-get"}
    monkeypatch.setattr("os.geteuid", lambda: user, raising=False)
    monkeypatch.setattr("platform.freedesktop_os_release", lambda: {"ID": system})
    machine.start()
    assert (machine.programs, machine.downloaded_browser) == ({"apt-get"}, False)
    machine.start("test")
    assert ({"chromium-headless-shell", "jq", "libatomic1"} <= machine.programs) == by_apt
    assert machine.downloaded_browser != by_apt


def test_a_browser_that_cannot_be_had_is_named(machine, monkeypatch):
    machine.programs, machine.failing_word = set(), "playwright"
    with pytest.raises(SystemExit, match="put chromium on PATH"):
        machine.start("test")


def test_an_old_python_is_told_which_one_is_needed():
    source = (ROOT / "run.py").read_text(encoding="utf-8")
    ast.parse(source, feature_version=(3, 6))
    pretend = "import runpy, sys; sys.version_info = (3, 8); runpy.run_path('run.py')"
    result = subprocess.run([sys.executable, "-c", pretend], cwd=ROOT, capture_output=True)
    assert result.returncode == 1
    assert b"needs Python 3.11" in result.stderr
