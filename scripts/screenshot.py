"""Run notebooks in JupyterLab at 1366 x 768, and save a picture of each screenful.

python scripts/screenshot.py NOTEBOOK... FOLDER [--dark]
"""

import argparse
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from scripts.lab import Lab, chromium, server

SCROLL = """(top) => {
  const pane = document.querySelector(".jp-NotebookPanel .jp-WindowedPanel-outer");
  pane.scrollTop = top;
  return pane.querySelector(".jp-Cell:last-child").getBoundingClientRect().bottom > innerHeight;
}"""


def photograph(lab: Lab, notebook: Path, folder: Path, dark: bool) -> None:
    lab.open(notebook)
    if dark:
        lab.command("apputils:change-theme", theme="JupyterLab Dark")
    lab.run_all()
    lab.page.wait_for_timeout(3000)
    name = f"{notebook.parent.name}-{notebook.stem}{'-dark' * dark}"
    for number in range(60):
        more = lab.page.evaluate(SCROLL, 600 * number)
        lab.page.wait_for_timeout(300)
        lab.page.screenshot(path=folder / f"{name}-{number:02}.png")
        if not more:
            break
    print(f"{folder / name}-*.png: errors {lab.errors}, outside requests {lab.outside}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebooks", type=Path, nargs="+")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--dark", action="store_true")
    given = parser.parse_args()
    given.folder.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as root,
        server(Path(root)) as address,
        chromium() as browser,
    ):
        for notebook in given.notebooks:
            lab = Lab(browser, Path(root), address)
            photograph(lab, notebook, given.folder, given.dark)
            lab.close()


if __name__ == "__main__":
    main()
