#!/usr/bin/env python3
"""Times a cached `culab run LAB --backend gpu` beside the same mistake as two plain programs. Needs a GPU.

A kernel's fault ends a plain program, so to get through the lab's cases it must start again after each.
"""

import json
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LABS = ["lost-increment", "automaton-counter", "shallow-struct-copy", "constant-pointer"]
FAULTS = {"cudaErrorIllegalAddress", "cudaErrorMisalignedAddress"}
ROUNDS = 3


def seconds(command: list[str | Path]) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=False)
    return time.perf_counter() - start


def measure(lab: str, folder: Path) -> None:
    source = ROOT / "tests/cases" / f"{lab.replace('-', '_')}.cu"
    for variant in ["BUGGY", "FIXED"]:
        subprocess.run(["nvcc", "-arch=native", f"-D{variant}", source, "-o", folder / variant], check=True)
    culab: list[str | Path] = [ROOT / "build/culab", "run", lab, "--backend", "gpu"]
    record = json.loads(subprocess.check_output([*culab, "--format", "json"]))
    starts = 1 + sum(case["cuda_status"] in FAULTS for case in record["variants"][0]["cases"][:-1])
    commands: list[list[str | Path]] = [culab, [folder / "BUGGY"], [folder / "FIXED"]]
    rounds = [[seconds(command) for command in commands] for _ in range(ROUNDS)]
    ours, buggy, fixed = (statistics.median(times) for times in zip(*rounds))
    print(
        f"{lab:20} culab {ours:.3f} s, over two plain programs {ours / (buggy + fixed):.2f},"
        f" or {ours / (starts * buggy + fixed):.2f} with {starts} start(s) of the buggy one"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for name in LABS:
            measure(name, Path(scratch))
