"""The workshop: this very package, run on Pyodide behind `page/workshop.html`.

`site_files.py` and `pyodide.py` build it. In the browser, `desk.py` answers the page, and
`interviewer.py` runs pupils' code in a worker of its own.
"""
