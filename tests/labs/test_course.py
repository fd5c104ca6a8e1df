"""Every shipped lab holds, on the simulator with no toolkit and on a card, and is in the manual."""

import configparser
import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
LABS = sorted(path.name for path in (ROOT / "labs").iterdir())
PERFORMANCE_LABS = [lab for lab in LABS if "expect = budget" in (ROOT / f"configs/{lab}.ini").read_text()]
# Their floats come from maths functions or from sums in no fixed order, so only the tolerance binds them.
ROUNDED_LABS = {
    "exp-overflow",
    "capstone-softmax",
    "rng-same-sequence",
    "rng-uniform-range",
    "rng-odd-normals",
}


@pytest.mark.slow
def test_the_course_verifies_with_nvcc_out_of_reach(culab):
    path = [folder for folder in os.environ["PATH"].split(os.pathsep) if not Path(folder, "nvcc").exists()]
    env = {"PATH": os.pathsep.join(path), "CUDA_HOME": "/nonexistent", "CUDA_PATH": "/nonexistent"}
    report = culab.json("verify", "--backend", "sim", "--seeds", 2, env=env, timeout=600)
    assert sorted(lab["name"] for lab in report) == LABS
    assert {lab["name"]: lab["problems"] for lab in report if lab["verdict"] != "pass"} == {}


def digests(variant):
    return {case["name"]: [output["sha256"] for output in case["outputs"]] for case in variant["cases"]}


@pytest.mark.gpu
@pytest.mark.parametrize("lab", LABS)
def test_the_card_agrees_with_the_simulator(culab, lab):
    both, simulated = (culab.json("run", lab, "--backend", backend) for backend in ("auto", "sim"))
    assert (both["backend"], both["checked"], both["holds"]) == ("gpu", True, True)
    for on_both, on_sim in zip(both["variants"], simulated["variants"]):
        assert on_both["findings"] == on_sim["findings"]
    if lab not in ROUNDED_LABS:
        on_card, on_sim = digests(both["variants"][1]), digests(simulated["variants"][1])
        assert {case: on_card[case] for case in on_sim} == on_sim


@pytest.mark.gpu
@pytest.mark.parametrize("lab", PERFORMANCE_LABS)
def test_the_fixed_variant_is_faster_on_the_card(culab, lab):
    assert culab.json("run", lab, "--backend", "gpu")["speedup"] > 1.1


def settings(name):
    parser = configparser.ConfigParser()
    parser.read(ROOT / "configs" / f"{name}.ini")
    return parser


def test_the_manual_lists_the_labs_as_the_course_has_them():
    chapters = [name.removeprefix("chapter.") for name in settings("course") if name.startswith("chapter.")]
    labs = {name: settings(name)["lab"] for name in LABS}
    in_order = sorted(
        LABS, key=lambda name: (chapters.index(labs[name]["chapter"]), int(labs[name]["order"]))
    )
    rows = re.findall(
        r"\| (\S+) \| ([^|]+) \| ([^|]+) \|$",
        (ROOT / "docs/course.md").read_text().replace("`", ""),
        re.MULTILINE,
    )
    assert rows[1:] == [(name, labs[name]["title"], labs[name]["expect"]) for name in in_order]


@pytest.mark.nvcc
def test_nvcc_accepts_every_variant(tmp_path):
    """nvcc is slow to start, so sources with the same includes share a run, each in its own namespace."""
    groups = {}
    for source in sorted(ROOT.glob("labs/*/*.cu")):
        includes = re.findall(r"#include <.*>\n", source.read_text())
        groups.setdefault("".join(includes), []).append(source)
    for includes, sources in groups.items():
        spaces = [f'namespace lab{i} {{\n#include "{source}"\n}}\n' for i, source in enumerate(sources)]
        (tmp_path / "group.cu").write_text(includes + "".join(spaces))
        subprocess.run(["nvcc", "-c", "group.cu"], cwd=tmp_path, check=True)
