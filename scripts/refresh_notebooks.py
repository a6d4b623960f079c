"""Run notebooks and store their outputs: text and still pictures, with no widgets or timings.

python scripts/refresh_notebooks.py [NOTEBOOK...]    (all of them, if none is named)
"""

import base64
import io
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

import nbformat  # noqa: E402
from bokeh.resources import Resources  # noqa: E402
from nbclient import NotebookClient  # noqa: E402
from PIL import Image  # noqa: E402

from scripts.lab import chromium  # noqa: E402

VIEW = "application/vnd.jupyter.widget-view+json"
STATE = "application/vnd.jupyter.widget-state+json"

DRAW = """async (canvases) => {
  const still = document.getElementById("still");
  still.replaceChildren();
  for (const {item, steady, data} of canvases) {
    const host = still.appendChild(document.createElement("div"));
    const [view] = (await Bokeh.embed.embed_item(item, host)).roots;
    for (const [name, columns] of Object.entries({...steady, ...data})) {
      view.model.document.get_model_by_name(name).data = columns;
    }
    await view.ready;
  }
  await new Promise((done) => setTimeout(done, 300));
}"""


def canvases(widgets: dict[str, Any], reference: str) -> Iterator[dict[str, Any]]:
    """The figures that show in a widget."""

    def state_of(name: str) -> Any:
        return widgets.get(name.removeprefix("IPY_MODEL_"), {}).get("state", {})

    state = state_of(reference)
    if state_of(state.get("layout", "")).get("display") != "none":
        if "item" in state:
            yield {key: state[key] for key in ("item", "steady", "data")}
        for child in state.get("children", ()):
            yield from canvases(widgets, child)


def execute(path: Path) -> tuple[Any, list[tuple[Any, list[dict[str, Any]]]]]:
    """The notebook with fresh outputs, and the figures behind each output that was a widget."""
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, record_timing=False, coalesce_streams=True).execute(cwd=path.parent)
    widgets = notebook.metadata.get("widgets", {}).get(STATE, {}).get("state", {})
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    own = {key: value for key, value in notebook.metadata.items() if key == "ludo"}
    notebook.metadata = {"kernelspec": kernel, "language_info": {"name": "python"}, **own}
    stills = []
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            view = output.get("data", {}).pop(VIEW, None)
            if view and (figures := list(canvases(widgets, view["model_id"]))):
                stills.append((output, figures))
    return notebook, stills


def paint(stills: list[tuple[Any, list[dict[str, Any]]]]) -> None:
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1000, "height": 800})
        page.set_content(
            '<div id="still" style="display: inline-flex; flex-flow: row wrap; gap: 6px"></div>'
        )
        for script in Resources(mode="inline", components=["bokeh", "bokeh-widgets"]).js_raw:
            page.add_script_tag(content=script)
        for output, figures in stills:
            page.evaluate(DRAW, figures)
            picture = Image.open(io.BytesIO(page.locator("#still").screenshot())).convert("RGB")
            small = io.BytesIO()
            picture.quantize(128, Image.Quantize.FASTOCTREE).save(small, "png", optimize=True)
            output.data["image/png"] = base64.b64encode(small.getvalue()).decode()


def main() -> None:
    paths = [Path(name) for name in sys.argv[1:]] or sorted(ROOT.glob("notebooks/**/[!.]*.ipynb"))
    for path in paths:
        if ".ipynb_checkpoints" in path.parts:
            continue
        with tempfile.TemporaryDirectory() as saves:
            os.environ["LUDO_SAVES"] = saves
            notebook, stills = execute(path)
        if stills:
            paint(stills)
        nbformat.write(nbformat.from_dict(notebook), path)
        print(f"{path}: {path.stat().st_size // 1000} KB")


if __name__ == "__main__":
    main()
