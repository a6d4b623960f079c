"""What nbval can't see: that the committed notebooks are whole, small and linked up."""

import re
from pathlib import Path

import nbformat
import pytest

ROOT = Path(__file__).parents[1]
NOTEBOOKS = [p for p in sorted(ROOT.glob("notebooks/**/*.ipynb")) if "checkpoint" not in p.name]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")), *ROOT.glob("notebooks/**/*.md")]


def name(path):
    return path.relative_to(ROOT).as_posix()


@pytest.mark.parametrize("path", NOTEBOOKS, ids=name)
def test_a_notebook_was_run_from_top_to_bottom_and_is_small(path):
    """nbval passes a cell that has no saved output without comparing it."""
    cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    outputs = [output for cell in cells for output in cell.outputs]
    assert all(output.output_type != "error" for output in outputs)
    assert all(output.get("name") != "stderr" for output in outputs)
    assert any({"image/png", "image/svg+xml"} & {*output.get("data", ())} for output in outputs)
    text = path.read_text(encoding="utf-8")
    assert "vnd.jupyter.widget" not in text and "nbval" not in text.lower()
    assert path.stat().st_size < 500_000


@pytest.mark.parametrize("path", NOTEBOOKS + PAGES, ids=name)
def test_links_lead_somewhere(path):
    if path.suffix == ".ipynb":
        text = "\n".join(c.source for c in nbformat.read(path, 4).cells if c.cell_type != "code")
    else:
        text = path.read_text(encoding="utf-8")
    prose = re.sub(r"```.*?```|`[^`]*`|\$[^$]*\$", "", text, flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (path.parent / target).exists()] == []


def test_the_added_game_is_under_60_lines():
    cells = nbformat.read(ROOT / "notebooks" / "add-a-game.ipynb", 4).cells
    [source] = [cell.source for cell in cells if "(ludo.Game)" in cell.source]
    assert len(source.splitlines()) < 60
