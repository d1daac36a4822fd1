"""The core in real Pyodide, under Node. Run it with `make test-pyodide`."""
