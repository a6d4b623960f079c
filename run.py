"""Set Ludo up, and open it in JupyterLab.

python run.py [arguments for JupyterLab]
python run.py test [arguments for pytest, such as --slow]
"""

# No annotation is evaluated, so that an old Python gets as far as the message below.
from __future__ import annotations

import contextlib
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
OLDEST = (3, 11)
# Unlike a file name, this also goes into the address that JupyterLab prints.
FIRST_PAGE = "--LabApp.default_url=/lab/tree/start-here.ipynb"

_BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%ProgramFiles(x86)%\Google\Chrome\Application\chrome.exe",
    r"%LocalAppData%\Google\Chrome\Application\chrome.exe",
)


def say(text: str) -> None:
    print(f"Ludo: {text}".encode("ascii", "backslashreplace").decode(), flush=True)


def installed_browser() -> str | None:
    """Chromium or Chrome, if there is one. LUDO_BROWSER names one that is somewhere unusual."""
    names = (os.environ.get("LUDO_BROWSER", "chromium"), *_BROWSERS)
    return next(filter(None, (shutil.which(os.path.expandvars(name)) for name in names)), None)


def succeeds(*command: str | Path) -> bool:
    """Whether a quiet command works."""
    try:
        return subprocess.run(command, capture_output=True, cwd=ROOT).returncode == 0
    except OSError:
        return False


def call(what: str, *command: str | Path) -> None:
    say(f"{what}...")
    if subprocess.call(command, cwd=ROOT):
        sys.exit(f"Ludo: {what} failed. Fix the cause above, then run this again.")


def in_conda_environment() -> bool:
    """Whether this Python is the one that environment.yml made, which lacks nothing."""
    conda = (Path(sys.prefix) / "conda-meta").is_dir()
    return conda and succeeds(sys.executable, "-I", "-c", "import ludo, jupyterlab, nbval")


def prepare(extra: str) -> Path:
    """A Python that has Ludo and all that it needs."""
    if in_conda_environment():
        return Path(sys.executable)
    python = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
    # Written last, so that an interrupted or outdated installation is done again.
    stamp, unfinished = VENV / "ludo-installed", VENV / "ludo-unfinished"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    have = stamp.read_text(encoding="ascii").split() if stamp.is_file() else []
    if have[:1] == [wanted] and extra in ("", *have) and succeeds(python, "-c", ""):
        return python
    # pip can't tell that a package which it was unpacking when stopped is incomplete.
    if unfinished.exists() or not succeeds(python, "-m", "pip", "--version"):
        call("making the environment in .venv", sys.executable, "-m", "venv", "--clear", VENV)
    stamp.unlink(missing_ok=True)
    unfinished.touch()
    pip = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable")
    what = "installing Ludo and its libraries (a few minutes, the first time)"
    call(what, python, *pip, f".[{extra}]" if extra else ".")
    stamp.write_text(f"{wanted} {extra}", encoding="ascii")
    unfinished.unlink()
    return python


def test(python: Path, arguments: list[str]) -> None:
    if not installed_browser():
        call("fetching Chromium", python, "-m", "playwright", "install", "chromium")
    call("checking the style", python, "-m", "ruff", "check", ".")
    call("checking the format", python, "-m", "ruff", "format", "--check", ".")
    call("checking the types", python, "-m", "mypy")
    lint = "from importlinter.cli import lint_imports_command as lint; lint()"
    call("checking the imports", python, "-c", lint)
    pytest = (python, "-m", "pytest", "-q")
    shared = ("-n", "auto", "--maxprocesses=4")
    call("running the tests", *pytest, *shared, "-m", "not browser", *arguments)
    notebooks = ("--nbval", "--nbval-current-env", "--dist=loadscope", "notebooks")
    call("running the notebooks", *pytest, *shared, *notebooks)
    call("playing in the browser", *pytest, "tests/browser")
    say("all checks passed.")


def open_lab(python: Path, arguments: list[str]) -> None:
    say("opening JupyterLab. Press Ctrl+C twice here to stop it.")
    command = [str(python), "-m", "jupyterlab", FIRST_PAGE, *arguments]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")
    os.chdir(ROOT / "notebooks")
    if os.name != "nt":
        os.execv(python, command)  # JupyterLab then gets every signal itself.
    lab = subprocess.Popen(command)
    while lab.returncode is None:
        with contextlib.suppress(KeyboardInterrupt):
            lab.wait()
    sys.exit(lab.returncode)


def main(arguments: list[str]) -> None:
    if sys.version_info < OLDEST:
        sys.exit("Ludo needs Python 3.11 or later: get it from python.org, then run this again.")
    testing = arguments[:1] == ["test"]
    python = prepare("test" if testing else "")
    os.environ["PATH"] = os.pathsep.join([str(python.parent), os.environ.get("PATH", "")])
    if testing:
        test(python, arguments[1:])
    else:
        open_lab(python, arguments)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit("\nLudo: stopped. Run this again to go on.")
