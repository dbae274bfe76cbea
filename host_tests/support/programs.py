"""Runs small programs for the linker's tests."""

from pocketpig_tools.simulator.bench import Bench
from pocketpig_tools.simulator.interpreter import Interpreter


def result_of(files):
    """What `main()` returns, whether it is linked or not."""
    name = "app.main" if "lib/app/main.py" in files else "app_main"
    start = f"import {name}\n{name}.result = {name}.main()".encode()
    interpreter = Interpreter(Bench(files | {"code.py": start}))
    interpreter.run("code.py")
    return interpreter.modules[name].result
