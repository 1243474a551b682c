"""Set up gamecore in .venv, then open the notebooks or run the tests. Needs only Python.

python3 run.py lab     open the start notebook in JupyterLab
python3 run.py app     serve lessons, tables and rule books from one page, without notebooks
python3 run.py site    build the app and the course as plain files, in the folder named next
python3 run.py test    run the tests, the notebooks and the browser tests
python3 run.py lint    run ruff, mypy and import-linter
"""

# Old Pythons meet this file first, so it uses nothing that even Python 2 cannot read.
import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):
        sys.exit("gamecore needs Python 3.11 or later; this is " + sys.version.split()[0] + ".")

    from tools.tasks import TASKS, run

    if len(sys.argv) < 2 or sys.argv[1] not in TASKS:
        sys.exit(__doc__)
    sys.exit(run(sys.argv[1], sys.argv[2:]))
