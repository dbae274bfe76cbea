from importlib.util import find_spec

# These import the emulator, which is an optional extra.
collect_ignore_glob = [] if find_spec("rp2040py") else ["test_*.py"]
