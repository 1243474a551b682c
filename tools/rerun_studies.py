"""Play again the stored runs of the analysis notebooks, after a change to the rules or to a bot.

    python -m tools.rerun_studies [--resume] [NOTEBOOK ...]

Then store the notebooks' outputs with tools.refresh_notebooks, and check that their prose still holds.
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

FOLDER = Path(__file__).resolve().parent.parent / "notebooks" / "analysis"


def rerun(path: Path, resume: bool) -> None:
    if not resume:  # A notebook's runs are named after its first word.
        for stored in FOLDER.glob(f"results/{path.stem.partition('_')[0]}_*"):
            stored.unlink()
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, kernel_name="python3", timeout=None).execute(cwd=str(FOLDER))
    print(f"{path.name}: played", flush=True)


if __name__ == "__main__":
    named = [Path(name) for name in sys.argv[1:] if name != "--resume"]
    for notebook_path in named or sorted(FOLDER.glob("*.ipynb")):
        rerun(notebook_path, "--resume" in sys.argv)
