"""Time from a click to the repainted board, in real JupyterLab: python benchmarks/clicks.py"""

import random
import statistics
import sys
import tempfile
from pathlib import Path

import nbformat

import ludo

sys.path.insert(0, str(Path(__file__).parents[1]))

from scripts.lab import Lab, chromium, server

CLICKS = 40
DRAWN = "hash(str(table._board.data))"

# From the click event, through Python, until Bokeh has painted new data.
TIME_NEXT_CLICK = """(host) => {
  const view = host.bokehView;
  const source = view.model.document.get_model_by_name("pieces shapes");
  const before = source.data;
  window.elapsed = null;
  host.addEventListener("click", (event) => {
    const done = () => {
      if (source.data === before) return;
      view.repainted.disconnect(done);
      window.elapsed = performance.now() - event.timeStamp;
    };
    view.repainted.connect(done);
  }, {once: true});
}"""


def times(lab: Lab, name: str) -> list[float]:
    """Play greedy's moves by clicks, against `greedy`."""
    code = f"import ludo\n(table := ludo.play({name!r}, seed=1, live=False))"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    with tempfile.TemporaryDirectory() as folder:
        nbformat.write(notebook, Path(folder) / "clicks.ipynb")
        lab.open(Path(folder) / "clicks.ipynb")
    lab.run_all()
    board, rng = lab.page.locator(".ludo-canvas"), random.Random(1)
    found: list[float] = []
    while len(found) < CLICKS:
        state = ludo.Record.from_json(lab.evaluate("table.wait() or table.record.to_json()")).state
        if state.player != 0:
            lab.evaluate("table._menu.new_game()" if state.is_over else "table._prompt.click()")
            continue
        view = state.view(0)
        for target in state.game.spelling(view, state.game.greedy(view, rng)):
            lab.page.wait_for_timeout(300)
            x, y = lab.evaluate(f"table._board.scene.spot({target!r})[1:3]")
            board.hover(position={"x": x, "y": y})
            board.evaluate(TIME_NEXT_CLICK)
            before = lab.evaluate(DRAWN)
            board.click(position={"x": x, "y": y})
            lab.page.wait_for_timeout(250)  # So that our own question doesn't delay the click.
            if lab.evaluate(DRAWN) != before:  # Confirming an aim changes only the panel.
                found.append(lab.page.wait_for_function("window.elapsed").json_value())
    return found


def main() -> None:
    with tempfile.TemporaryDirectory() as root, server(Path(root)) as at, chromium() as browser:
        for name in sys.argv[1:] or ludo.GAMES:
            lab = Lab(browser, Path(root), at)
            found = times(lab, name)
            print(f"{name}: median {statistics.median(found):.0f} ms, worst {max(found):.0f} ms")
            lab.close()


if __name__ == "__main__":
    main()
