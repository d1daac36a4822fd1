"""Refresh the notebooks' outputs, with pictures at double size. Run it with `make notebooks`."""

from base64 import b64decode, b64encode
from io import BytesIO
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from PIL import Image

FOLDER = Path(__file__).resolve().parents[1] / "notebooks"


def in_a_palette(png: str) -> str:
    """Reduce a picture to 256 colors, which takes about a third of the bytes."""
    picture = Image.open(BytesIO(b64decode(png))).convert("RGB")
    picture.quantize(256, Image.Quantize.FASTOCTREE, dither=0).save(
        file := BytesIO(), "PNG", optimize=True
    )
    return b64encode(file.getvalue()).decode()


for path in sorted(FOLDER.glob("*.ipynb")):
    notebook = nbformat.read(path, 4)
    NotebookClient(
        notebook,
        extra_arguments=["--InlineBackend.figure_formats=retina"],
        resources={"metadata": {"path": str(FOLDER)}},
        coalesce_streams=True,
        record_timing=False,
        store_widget_state=False,
    ).execute()
    for output in (output for cell in notebook.cells for output in cell.get("outputs", ())):
        if "image/png" in output.get("data", {}):
            output.data["image/png"] = in_a_palette(output.data["image/png"])
    nbformat.write(notebook, path)
