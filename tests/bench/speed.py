#!/usr/bin/env python3
"""Measures culab beside its peers, with every check on, and prints the tables of docs/performance.md.

Usage: tests/bench/speed.py [edit] [five] [ten] [gpu] [memory]
A peer that is not installed is left out: nvcc, Oclgrind, PoCL, and compute-sanitizer with a GPU.
"""

import json
import math
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import geometric_mean, mean, median

from footprint import resident_kib

HERE = Path(__file__).resolve().parent / "speed"
ROOT = HERE.parents[2]
CULAB = ROOT / "build/culab"
SIMULATED = [str(CULAB), "check", "--backend", "sim", "--timeout", "600", "kernels.cu", "--"]
GPU = Path("/dev/nvidiactl").exists()
FIVE = {"saxpy": 1 << 20, "matmul": 256, "reduce": 1 << 20, "hist": 1 << 20, "life": 1024}
TEN = {"mandelbrot": 256, "spmv": 1 << 17, "permute": 1 << 20, "hash": 1 << 20, "nbody": 2048}
TEN |= {"options": 1 << 20, "scan": 1 << 20, "extremes": 1 << 20, "darts": 8192, "launches": 10000}
GROWN = {"saxpy": (1 << 22, 10 << 22), "reduce": (1 << 22, 10 << 22), "permute": (1 << 21, 10 << 21)}
GROWN |= {"life": (2048, 6480), "matmul": (416, 896), "launches": (10000, 100000)}
GROWN |= {"updates": (1 << 23, 10 << 23), "flags": (1 << 22, 10 << 22), "tallies": (1 << 22, 10 << 22)}
FAULTS = {"cudaErrorIllegalAddress", "cudaErrorMisalignedAddress"}

Command = Sequence[str | Path]


def output(command: Command, **environment: str) -> str:
    done = subprocess.run(
        command, check=False, cwd=HERE, env=os.environ | environment, capture_output=True, text=True
    )
    return done.stdout


def seconds(*commands: Command) -> float:
    start = time.perf_counter()
    for command in commands:
        output(command)
    return time.perf_counter() - start


def values(text: str, name: str) -> list[float]:
    return [float(line.split()[1]) for line in text.splitlines() if line.startswith(name + " ")]


def row(*cells: object) -> None:
    shown = [
        f"{cell:,.{0 if cell >= 100 else 1 if cell >= 10 else 2}f}" if isinstance(cell, float) else cell
        for cell in cells
    ]
    print("| " + " | ".join(map(str, shown)) + " |", flush=True)


def table(title: str, *headings: str) -> None:
    print(f"\n{title}\n")
    row(*headings)
    row(*["---"] * len(headings))


def build(scratch: Path, compiler: str, source: str | Path, *flags: str) -> Path:
    program = scratch / Path(source).stem
    subprocess.run([compiler, source, "-o", program, *flags], cwd=HERE, check=True)
    return program


def kernel_times(kernel: str, size: int, programs: dict[str, Command]) -> dict[str, float]:
    """The median launch of each program, in milliseconds. All must compute the same."""
    times, digests = {}, []
    for name, command in programs.items():
        repeats = {"Oclgrind": 1, "racecheck": 3}.get(name, 15)
        text = output([*command, kernel, str(size), str(repeats)], POCL_WORK_GROUP_METHOD="loops")
        times[name] = median(values(text, "time"))
        digests += values(text, "digest")
    assert len(digests) == len(programs) and math.isclose(min(digests), max(digests), rel_tol=1e-3), digests
    return times


def compare(kernels: dict[str, int], programs: dict[str, Command]) -> None:
    peers = list(programs)
    table("Milliseconds for a launch, and each peer's time over culab's", "kernel", "size", "culab", *peers)
    ratios: dict[str, list[float]] = {peer: [] for peer in peers}
    for kernel, size in kernels.items():
        times = kernel_times(kernel, size, {"culab": SIMULATED, **programs})
        for peer in peers:
            ratios[peer].append(times[peer] / times["culab"])
        row(
            kernel,
            size,
            times["culab"],
            *(f"{times[peer]:,.2f} ({factor(ratios[peer][-1])})" for peer in peers),
        )
    row("geometric mean", "", "", *(factor(geometric_mean(ratios[peer])) for peer in peers))


def factor(ratio: float) -> str:
    return f"{ratio:,.0f}x" if ratio >= 100 else f"{ratio:.1f}x" if ratio >= 1 else f"1/{1 / ratio:.1f}"


def five(scratch: Path) -> None:
    programs: dict[str, Command] = {"plain C": [build(scratch, "gcc", "plain.c", "-O2", "-lm")]}
    if shutil.which("oclgrind"):
        opencl = build(scratch, "gcc", "opencl.c", "-O2", "-lOpenCL")
        threads = str(len(os.sched_getaffinity(0)))
        programs["Oclgrind"] = [
            "oclgrind",
            "--data-races",
            "--uninitialized",
            "--num-threads",
            threads,
            opencl,
        ]
        if Path("/etc/OpenCL/vendors/pocl.icd").exists():
            programs["PoCL"] = [opencl]
    if GPU:
        native = build(scratch, "nvcc", "kernels.cu", "-arch=native")
        programs["racecheck"] = ["compute-sanitizer", "--tool", "racecheck", native]
    compare(FIVE, programs)


def ten(scratch: Path) -> None:
    compare(TEN, {"plain C": [build(scratch, "gcc", "plain.c", "-O2", "-lm")]})


def edit(scratch: Path) -> None:
    def after_edit(lab: str) -> float:
        source = scratch / "edited.cu"
        source.write_text(
            f"{(ROOT / 'labs' / lab / 'buggy.cu').read_text()}\nint edit = {time.time_ns() % 10**9};\n"
        )
        return seconds([CULAB, "run", lab, "--backend", "sim", "--source", source])

    labs = [lab["name"] for lab in json.loads(output([CULAB, "list", "--format", "json"]))]
    times = sorted((median(after_edit(lab) for _ in range(3)), lab) for lab in labs)
    ours = median(taken for taken, _ in times)
    table("From an edit to a verdict", "", "seconds", "over culab's")
    row(f"culab, median of {len(labs)} labs", f"{ours:.3f}", "")
    row(f"culab, slowest ({times[-1][1]})", f"{times[-1][0]:.3f}", "")
    program = scratch / "small"
    steps: list[Command] = [["nvcc", ROOT / "tests/cases/lost_increment.cu", "-o", program]]
    checks: list[Command] = [
        ["compute-sanitizer", "--tool", tool, program]
        for tool in ["memcheck", "racecheck", "initcheck", "synccheck"]
    ]
    for label, commands, present in [
        ("nvcc compiling a small program", steps, shutil.which("nvcc")),
        ("nvcc, one run and compute-sanitizer's four tools", [*steps, [program], *checks], GPU),
    ]:
        if present:
            taken = median(seconds(*commands) for _ in range(3))
            row(label, f"{taken:.3f}", factor(taken / ours))


def gpu(scratch: Path) -> None:
    """Each lab whose mistake is also a whole program in tests/cases.

    A kernel's fault ends a plain program, so to get through the lab's cases it must start again after each.
    """
    if not GPU:
        return
    headings = ["lab", "culab", "two plain programs", "culab over them", "starts", "over so many starts"]
    table("A cached lab on the card, in seconds", *headings)
    for source in sorted((ROOT / "tests/cases").glob("*.cu")):
        lab = source.stem.replace("_", "-")
        if not (ROOT / "labs" / lab).is_dir():
            continue
        plain: list[Command] = [
            [build(scratch, "nvcc", source, "-arch=native", f"-D{variant}").rename(scratch / variant)]
            for variant in ["BUGGY", "FIXED"]
        ]
        culab: Command = [CULAB, "run", lab, "--backend", "gpu"]
        cases = json.loads(output([*culab, "--format", "json"]))["variants"][0]["cases"]
        starts = 1 + sum(case.get("cuda_status") in FAULTS for case in cases[:-1])
        rounds = [[seconds(command) for command in [culab, *plain]] for _ in range(3)]
        ours, buggy, fixed = (median(times) for times in zip(*rounds))
        row(lab, ours, buggy + fixed, ours / (buggy + fixed), starts, ours / (starts * buggy + fixed))


def launch_time(kernel: str, size: int, repeats: int) -> float:
    """The first launch also pays for fresh pages, so it is left out."""
    return mean(values(output([*SIMULATED, kernel, str(size), str(1 + repeats)]), "time")[1:])


def memory(_scratch: Path) -> None:
    table(
        "Peak memory of all processes in MB, and time for ten times the work",
        "kernel",
        "size",
        "device",
        "peak",
        "64 + 6x",
        "time",
    )
    for kernel, sizes in GROWN.items():
        # The sizes take turns and run equally long, so that a slow minute of the machine weighs on both.
        growth = median(
            launch_time(kernel, sizes[1], 2) / launch_time(kernel, sizes[0], 20) for _ in range(3)
        )
        command = [*SIMULATED, kernel, str(sizes[1]), "3"]
        with subprocess.Popen(command, cwd=HERE, stdout=subprocess.PIPE, text=True) as child:
            peak = 0
            while child.poll() is None:
                peak = max(peak, 1024 * resident_kib(child.pid))
            device = values(child.communicate()[0], "bytes")[0] / 2**20
        row(kernel, sizes[1], device, peak / 2**20, 64 + 6 * device, factor(growth))


if __name__ == "__main__":
    sections = {section.__name__: section for section in [edit, five, ten, gpu, memory]}
    if not set(sys.argv[1:]) <= set(sections):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = folder
        for section in sys.argv[1:] or sections:
            sections[section](Path(folder))
