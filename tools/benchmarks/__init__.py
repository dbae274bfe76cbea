"""Every measured figure in the manual: python -m benchmarks.NAME. Not part of the wheel."""
