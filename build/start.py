"""Start memkit from its unpacked folder: `python -I -S _memkit_start.py EXECUTABLE ARGS...`.

Python compiles this file on every run, so it holds only what cannot wait.
"""

import fcntl
import gc
import os
import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Error: memkit needs Python 3.11 or newer: correct or unset MEMKIT_PYTHON.")

del sys.argv[0]
packages = os.path.dirname(__file__)
sys.path.append(packages)

try:
    # Stays open and locked until exit, which tells consolidation that the folder is in use.
    executables = os.open(packages + "/../executables", os.O_RDWR | os.O_APPEND | os.O_CREAT, 0o600)
    fcntl.flock(executables, fcntl.LOCK_SH)
    entry = os.fsencode(os.path.realpath(sys.argv[0]))
    if entry not in os.read(executables, os.fstat(executables).st_size).split(b"\0"):
        os.write(executables, entry + b"\0")
except OSError:
    pass  # A read-only or full disk is no reason not to run.
if not os.path.exists(__file__):
    # Cleared out while this process waited for the lock.
    os.execv("/bin/sh", ["sh", *sys.argv])

# Imports allocate much and free little, so collecting during them is wasted time.
gc.set_threshold(50_000)
try:
    import _memkit_packed_code

    _memkit_packed_code.install()
    from memkit.cli import main

    main()
except ImportError as error:
    from memkit.upkeep.unpacked import explain_import_error

    if advice := explain_import_error(error):
        sys.exit(f"Error: {advice}")
    raise
finally:
    # Spares the last collection. Exit handlers still run, threads are joined and output flushed.
    gc.freeze()
