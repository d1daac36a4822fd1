"""Install the package in Pyodide, with the wheels that PyPI has for it, and run examples.py.

PyPI has no scipy, matplotlib or pillow for Pyodide, so neither `analysis` nor `check` is run.
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent
PYODIDE, PYTHON, PLATFORM = "314.0.8", "3.14", "pyemscripten_2026_0_wasm32"
WHEELS = ["numpy", "networkx", "joblib", "lazy-loader", "packaging", "tqdm", "typing-extensions"]
RUNNER = """
const { readdirSync, readFileSync } = require("node:fs");
require("pyodide").loadPyodide().then(async (pyodide) => {
  await pyodide.loadPackage(readdirSync("wheels").map((name) => `${process.cwd()}/wheels/${name}`));
  pyodide.runPython(readFileSync(process.argv[1], "utf8"));
}).catch((error) => {
  console.error(error.message);
  process.exit(1);
});
"""

with TemporaryDirectory() as folder:
    pip = [sys.executable, "-m", "pip", "--quiet"]
    target = ["--only-binary=:all:", "--python-version", PYTHON, "--platform", PLATFORM]
    for command in (
        ["npm", "install", "--silent", "--prefix", ".", f"pyodide@{PYODIDE}"],
        [*pip, "download", "--no-deps", "--dest", "wheels", *target, *WHEELS],
        [*pip, "wheel", "--no-deps", "--wheel-dir", "wheels", HERE.parents[1]],
        ["node", "--eval", RUNNER, HERE / "examples.py"],
    ):
        subprocess.run(command, cwd=folder, check=True)
