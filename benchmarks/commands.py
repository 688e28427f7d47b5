"""Whole-process wall time and peak memory of each command, without the cache.

python benchmarks/commands.py DOCUMENT...
"""

import os
import subprocess
import sys
import time
from pathlib import Path

COMMANDS = (("text",), ("extract", "--method", "patterns"), ("extract",), ("check",), ("index",))
RUNS = 2


def measure(arguments):
    started = time.perf_counter()
    silent = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen([sys.executable, "-m", "termdesk", *arguments], **silent)
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) > 1:
        sys.exit(f"Failed: {arguments}")
    return time.perf_counter() - started, usage.ru_maxrss / 1000


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        for command in COMMANDS:
            seconds, megabytes = min(measure([*command, path, "--no-cache"]) for _ in range(RUNS))
            print(f"{path.name:28} {' '.join(command):26} {seconds:5.1f} s {megabytes:6.0f} MB")
