"""Small whole programs, each with one mistake that -DFIXED repairs.

`// expect:` names the finding that the mistake must give, and `// here` marks the lines it may point at.
An `output-only` mistake breaks no rule. h100.json holds what each program in this folder printed on an H100.
"""

import json
import re
import shutil
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
CASES = sorted(HERE.glob("*.cu"))
MISTAKES = sorted((HERE.parent / "mistakes").glob("*.cu"))
ON_H100 = json.loads((HERE / "h100.json").read_text())
CLANGS = [name for version in range(14, 30) if shutil.which(name := f"clang-{version}")] or ["clang"]

# To save time, the newest clang gets only the cases.
RUNS = {(program, CLANGS[0]) for program in CASES + MISTAKES} | {(program, CLANGS[-1]) for program in CASES}
each_run = pytest.mark.parametrize(
    ("program", "clang"), sorted(RUNS), ids=lambda value: getattr(value, "stem", value)
)


def expectation(program):
    text = program.read_text()
    lines = {number for number, line in enumerate(text.splitlines(), 1) if re.search(r"// here\b", line)}
    return re.search(r"// expect: (\S+)", text)[1], lines


def errors(record):
    return [finding for finding in record["findings"] if finding["severity"] == "error"]


def assert_prints_as_the_card(record, program, variant):
    if program in CASES:
        card = ON_H100[program.stem][variant]
        assert (record["stdout"], record["exit_code"]) == (card["stdout"], card["exit"])


@each_run
def test_the_mistake_is_found_at_its_line(culab, program, clang):
    kind, lines = expectation(program)
    record = culab.check(program, env={"CULAB_CLANG": clang})
    if kind == "output-only":
        assert errors(record) == []
        assert_prints_as_the_card(record, program, "buggy")
        assert record["stdout"] != culab.check(program, "-DFIXED", env={"CULAB_CLANG": clang})["stdout"]
        return
    found = [finding for finding in record["findings"] if finding["kind"] == kind]
    assert found, record["findings"]
    assert lines & {place["line"] for finding in found for place in finding["locations"]}, found
    assert record["verdict"] == ("fail" if errors(record) else "pass")


@each_run
def test_the_repaired_program_is_clean(culab, program, clang):
    record = culab.check(program, "-DFIXED", env={"CULAB_CLANG": clang})
    assert errors(record) == []
    assert record["verdict"] == "pass"
    assert_prints_as_the_card(record, program, "fixed")


def test_ten_runs_of_a_racy_program_give_the_same_bytes(culab):
    runs = [culab("check", "--backend", "sim", HERE / "last_block_sums.cu") for _ in range(10)]
    assert "race" in runs[0].stdout
    assert len({(run.returncode, run.stdout, run.stderr) for run in runs}) == 1


@pytest.mark.parametrize("program", CASES, ids=lambda path: path.stem)
def test_jobs_and_instruction_sets_change_no_byte(culab, program):
    arguments = ["check", "--backend", "sim", "--format", "json", program]
    expected = culab(*arguments, "--jobs", 1, env={"CULAB_ISA": "baseline"}).stdout
    assert json.loads(expected)["backend"] == "sim"
    for isa, jobs in [("baseline", 5), ("avx2", 2), ("avx512", 3)]:
        run = culab(*arguments, "--jobs", jobs, env={"CULAB_ISA": isa})
        if "this processor lacks" not in run.stderr:
            assert run.stdout == expected, (isa, jobs)


@pytest.mark.gpu
@pytest.mark.parametrize("program", CASES, ids=lambda path: path.stem)
def test_auto_shows_the_cards_output_with_the_simulators_findings(culab, program):
    kind, _ = expectation(program)
    buggy, fixed = (culab.json("check", program, *flags) for flags in ([], ["-DFIXED"]))
    assert (buggy["backend"], fixed["backend"], fixed["verdict"]) == ("gpu", "gpu", "pass")
    assert kind == "output-only" or kind in {finding["kind"] for finding in errors(buggy)}
    assert_prints_as_the_card(fixed, program, "fixed")
