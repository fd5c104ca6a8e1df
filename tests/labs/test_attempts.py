"""The labs accept other right answers than their own, and refuse near misses and dodges.

repairs/LAB.cu solves LAB in another way than its fixed.cu. dodges/LAB.cu gives the right output while
avoiding the lesson. Smaller attempts are listed here, as edits to the buggy source.
"""

import re
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent

RIGHT = [
    (
        "reverse-off-by-one",
        {"i < n": "2 * i < n", "out[i] = in[n - i];": "out[i] = in[n - 1 - i], out[n - 1 - i] = in[i];"},
    ),
    ("grid-stride", {"<<<blocks,": "<<<1,"}),
    ("device-pointer-on-host", {"cudaMalloc(": "cudaMallocManaged("}),
    ("constant-pointer", {"int *limit;": "int limit[1];", '", limit': '", *limit'}),
    ("short-block-halo", {"tile[t + j];": "tile[t + j] * (i + j - RADIUS < n);"}),
    (
        "lost-increment",
        {"*count += 1;": "for (int a = *count, b; (b = atomicCAS(count, a, a + 1)) != a;) a = b;"},
    ),
    ("shuffle-mask", {"0xffff,": "0xffffu << (threadIdx.x & 16),"}),
    ("streams-unordered", {"add_to<<<blocks, threads, 0, first": "add_to<<<blocks, threads"}),
    ("gold-compare", {"in[i] * 10.0f": "__fmul_rn(in[i], 10.0f)"}),
    ("rng-same-sequence", {"seed, 0, 0": "seed + i, 0, 0"}),
]

# Each with words from the reason that it must fail for.
NEAR_MISSES = [
    ("grid-rounded-down", {"<<<blocks, threads>>>": "<<<1, n>>>"}, "api-error"),
    ("grid-rounded-down", {"if (i < n)": "for (; i < n; i += blockDim.x * gridDim.x)"}, "api-error"),
    ("uncleared-bins", {"    tally<<<": "cudaMemset(counts, 0, bins); tally<<<"}, "uninitialized"),
    ("lost-increment", {"*count += 1": "atomicAdd_block(count, 1)"}, "race"),
    (
        "lost-increment",
        {"<<<blocks, threads": "<<<1, 1", "if (i < n && ": "for (; i < n; i++) if ("},
        "share it",
    ),
    ("missing-barrier", {"    int i =": "__syncwarp(); int i ="}, "race"),
    ("narrow-rows", {"0xffffffff": "__activemask()"}, "warp-mask"),
    ("exp-overflow", {"float sum": "double sum", "expf(": "exp((double)"}, "differ"),
    ("rng-same-sequence", {"seed, 0, 0": "seed, threadIdx.x, 0"}, "wrong value"),
    ("rng-uniform-range", {"curand_uniform(&state)": "(1 - curand_uniform(&state))"}, "out-of-bounds"),
    ("transpose-writes", {"TILE = 32, STEP = 8": "TILE = 6, STEP = 6"}, "sector_ratio"),
    ("transpose-writes", {"TILE = 32, STEP = 8": "TILE = 1, STEP = 1"}, "global_requests"),
]


def each_source(folder):
    return pytest.mark.parametrize("source", sorted((HERE / folder).glob("*.cu")), ids=lambda path: path.stem)


def judge(culab, lab, source):
    yours = culab.json("run", lab, "--backend", "sim", "--source", source)["variants"][0]
    return yours["verdict"], [reason for case in yours["cases"] for reason in case["reasons"]]


def write_attempt(culab, root, lab, edits):
    source = (root / "labs" / lab / "buggy.cu").read_text()
    for old, new in edits.items():
        assert old in source
        source = source.replace(old, new)
    (culab.folder / "attempt.cu").write_text(source)
    return "attempt.cu"


def judge_edits(culab, root, lab, edits):
    return judge(culab, lab, write_attempt(culab, root, lab, edits))


@pytest.mark.parametrize(("lab", "edits"), RIGHT)
def test_a_right_edit_passes(culab, root, lab, edits):
    assert judge_edits(culab, root, lab, edits) == ("pass", [])


@pytest.mark.parametrize(("lab", "edits", "why"), NEAR_MISSES)
def test_a_near_miss_fails(culab, root, lab, edits, why):
    verdict, reasons = judge_edits(culab, root, lab, edits)
    assert verdict == "fail"
    assert any(why in reason for reason in reasons), reasons


def test_counting_every_reading_passes_no_case(culab, root):
    lab = "lost-increment"
    source = write_attempt(
        culab, root, lab, {" && readings[i] > limit": "", "*count += 1": "atomicAdd(count, 1)"}
    )
    yours = culab.json("run", lab, "--backend", "sim", "--source", source)["variants"][0]
    assert {tuple(case["reasons"]) for case in yours["cases"]} == {("count: wrong value",)}


@each_source("repairs")
def test_another_right_repair_passes(culab, source):
    assert judge(culab, source.stem, source) == ("pass", [])


@each_source("dodges")
def test_a_right_output_that_dodges_the_lesson_fails(culab, source):
    verdict, reasons = judge(culab, source.stem, source)
    assert verdict == "fail"
    assert reasons
    assert all(re.search("over the budget|must share it", reason) for reason in reasons), reasons
