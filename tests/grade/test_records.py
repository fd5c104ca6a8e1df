"""Scores, regrading, overrides, appeals, and that nothing is lost."""

import fcntl
import json
import os
import pty
import shutil
import subprocess
import time
from pathlib import Path

import pytest

STORED = Path(__file__).parent / "stored"


@pytest.fixture(scope="module")
def graded(shared_grader):
    shared_grader.run(shared_grader.mixed_class(8), "--jobs", "2")
    return shared_grader


def test_partial_credit_and_the_compilers_message(graded):
    assert list(graded.scores().values()) == [10, 2, 0, 0] * 2
    assert (graded.out / "grades.csv").read_text().startswith("student,lab,status,score,max_score\n")
    assert "out-of-bounds" in graded.feedback("s01") and "triple-it.cu:5" in graded.feedback("s01")
    assert "compile-error" in graded.feedback("s03") and "triple-it.cu:2" in graded.feedback("s03")
    page = (graded.out / "index.html").read_text()
    assert "mean 3 and median 1 of 10" in page and 'out-of-bounds</td><td class="number">2<' in page


def test_each_grade_records_its_basis_but_not_the_secret(graded):
    for grade in json.loads((graded.out / "records/grades.json").read_text())["grades"]:
        assert grade["backend"] == "sim" and grade["seed"] and grade["lab_version"]
        assert (graded.out / f"records/sources/{grade['source']}.cu").read_text().startswith("// ")
    assert not any(b"tangerine" in content for content in graded.written().values())


def test_a_killed_run_resumes_to_the_same_bytes(graded, grader):
    grader.course = graded.course
    words = grader.words(graded.folder / "class", "--jobs", "1")
    with subprocess.Popen([grader.culab.program, *words], env=grader.culab.env) as process:
        while process.poll() is None and len(list(grader.out.glob("records/marks/*.json"))) < 3:
            time.sleep(0.01)
        process.kill()
    left = 8 - len(list(grader.out.glob("records/marks/*.json")))
    assert f"Ran {left} new" in grader.run(graded.folder / "class", "--jobs", "3").stdout
    assert graded.written().items() <= grader.written().items()


def test_replay_shows_the_hidden_case_and_the_recorded_score(graded):
    done = graded.culab("replay", graded.out, "s01")
    assert done.returncode == 0 and "n7717" in done.stdout
    assert "recorded: 2 of 10; replayed: 2 of 10" in done.stdout
    assert "'s01'" in graded.culab("replay", graded.out, "z01").stderr


def test_a_regrade_redoes_and_lists_only_what_changed(quick):
    handins = quick.hand_in({"ann": quick.BUGGY, "bob": quick.BUGGY, "cy": quick.RIGHT})
    assert "Changed" not in quick.run(handins).stdout
    quick.hand_in({"ann": quick.RIGHT + "\n"})
    done = quick.run(handins)
    assert "Ran 1 new" in done.stdout and "ann, triple-it: 2 of 10 -> 10 of 10" in done.stdout
    assert [row["student"] for row in quick.table("changes.csv")] == ["ann"]

    late = quick.write({"dee/triple-it.cu": quick.RIGHT}, "late")
    done = quick.run(late, "--set", "case.even.points=4", "--set", "case.ragged.points=1")
    assert quick.scores() == {"ann": 10, "bob": 4, "cy": 10, "dee": 10}
    assert done.stdout.count("->") == 1 and "bob, triple-it: 2 of 10 -> 4 of 10" in done.stdout


def test_another_weeks_hand_ins_leave_the_scores_in_place(quick):
    (quick.course / "other").symlink_to(quick.lab)
    quick.out = quick.out.rename(quick.hand_in({"ann": quick.RIGHT, "bob": quick.BUGGY}) / "out")
    quick.run(quick.out.parent)
    assert quick.grade(quick.out.parent) == {"ann": 10, "bob": 2}
    week = quick.write({"ann/other.cu": "", "bob/other.cu": "", "bob/triple-it.cu": quick.BUGGY}, "week 2")
    assert "Changed" not in quick.run(week).stdout
    assert [row["score"] for row in quick.table()] == ["0", "10", "0", "2"]


def test_an_override_needs_a_reason_and_survives_regrading(quick):
    handins = quick.hand_in({"ann": quick.BUGGY})
    quick.run(handins, "--export", "gradescope")
    for wrong in ["7"], ["11", "--reason", "x"], ["nan", "--reason", "x"], ["7", "--clear"]:
        assert quick.culab("override", quick.out, "ann", *wrong).returncode == 2
    assert quick.culab("override", quick.out, "ann", "7,5", "--reason", "appeal upheld").returncode == 0
    assert quick.scores() == {"ann": 7.5} and "appeal upheld" in quick.feedback("ann")
    assert json.loads((quick.out / "gradescope/ann/results.json").read_text())["score"] == 7.5
    quick.hand_in({"ann": quick.RIGHT})
    assert "changed since the override" in quick.run(handins).stdout and quick.scores() == {"ann": 7.5}
    quick.culab("override", quick.out, "ann", "--clear")
    assert quick.scores() == {"ann": 10}


def test_our_failure_is_no_zero_and_overwrites_no_score(quick):
    quick.run(quick.hand_in({"ann": quick.BUGGY}))
    handins = quick.hand_in({"ann": quick.RIGHT + "\n", "bob": quick.RIGHT + "\n"})
    quick.run(handins, status=3, env={"CULAB_CLANG": str(quick.folder / "no-clang")})
    assert quick.scores() == {"ann": 2, "bob": "grader-error"}
    assert quick.grade(handins) == {"ann": 10, "bob": 10}


@pytest.mark.parametrize(("broken", "like"), [("buggy.cu", "fixed.cu"), ("fixed.cu", "buggy.cu")])
def test_a_lab_that_cannot_tell_right_from_wrong_gives_no_score(grader, broken, like):
    shutil.copy(grader.lab / like, grader.lab / broken)
    assert "culab verify" in grader.run(grader.hand_in({"ann": grader.BUGGY}), status=2).stderr
    assert grader.scores() == {"ann": "grader-error"}


def test_what_the_simulator_lacks_needs_review(grader):
    source = grader.RIGHT.replace(
        "    if (i < n)", '    asm volatile("wgmma.fence.sync.aligned;");\n    if (i < n)'
    )
    assert grader.grade(grader.hand_in({"ann": source})) == {"ann": "needs-review"}


def test_a_lost_source_is_no_zero(quick):
    quick.run(quick.hand_in({"ann": quick.BUGGY}))
    for path in [*quick.out.glob("records/sources/*"), *quick.out.glob("records/marks/*")]:
        path.write_text("")
    late = quick.write({"bob/triple-it.cu": quick.RIGHT}, "late")
    assert quick.grade(late, status=3) == {"ann": 2, "bob": 10}
    assert "damaged" in quick.culab("replay", quick.out, "ann").stderr


FILLING_DISK = """
mount -t tmpfs -o size=16k tmpfs disk || exit
for kib in 16 24 32 40 48 64 96 128 256 4096; do
    mount -o remount,size=${kib}k disk
    TMPDIR=$PWD/disk "$@" && break
    cat disk/out/grades.csv
done
cat disk/out/grades.csv
"""


def test_a_full_disk_gives_no_wrong_score(grader):
    private = ["unshare", "--map-root-user", "--mount"]
    if subprocess.run([*private, "true"], check=False).returncode:
        pytest.skip("no mount namespaces here")
    (grader.folder / "disk").mkdir()
    grader.out = grader.folder / "disk/out"
    command = [*private, "sh", "-c", FILLING_DISK, "sh", grader.culab.program]
    command += grader.words(grader.mixed_class(2))
    done = subprocess.run(
        command, cwd=grader.folder, env=grader.culab.env, capture_output=True, text=True, check=True
    )
    assert "No space left" in done.stderr
    scored = {line for line in done.stdout.splitlines() if ",graded," in line}
    assert scored == {"s00,triple-it,graded,10,10", "s01,triple-it,graded,2,10"}


def test_damaged_later_or_busy_records_are_left_alone(quick):
    handins = quick.hand_in({"ann": quick.RIGHT})
    quick.run(handins)
    with (quick.out / "records/lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert "another culab" in quick.run(handins, status=3).stderr
    records = quick.out / "records/grades.json"
    whole = records.read_text()
    for text, cause in (
        (whole[:-40], "damaged"),
        (whole.replace('"format": 1', '"format": 99'), "later culab"),
    ):
        records.write_text(text)
        assert cause in quick.run(handins, status=3).stderr and records.read_text() == text
    records.write_text(whole)
    for mark in quick.out.glob("records/marks/*"):
        mark.write_text("")
    assert quick.grade(handins) == {"ann": 10}


@pytest.mark.parametrize("stored", sorted(STORED.iterdir()), ids=lambda path: path.name)
def test_records_of_every_release_still_open(grader, stored):
    shutil.copytree(stored, grader.out / "records")
    assert grader.culab("override", grader.out, "cy", "1", "--reason", "by email").returncode == 0
    assert grader.scores() == {"ann": 10, "bob": 2, "cy": 1, "dee": 7.5}
    assert "out-of-bounds" in grader.feedback("bob") and "appeal upheld" in grader.feedback("dee")


def test_a_terminal_gets_a_progress_bar(grader):
    ours, theirs = pty.openpty()
    words = grader.words(grader.hand_in({"ann": "", "bob": " "}))
    subprocess.run([grader.culab.program, *words], env=grader.culab.env, stderr=theirs, check=True)
    assert b"] 1 of 2" in os.read(ours, 4096)
    assert grader.scores() == {"ann": 0, "bob": 0}
    os.close(ours)
    os.close(theirs)


@pytest.mark.slow
def test_an_endless_loop_fails_only_its_cases_and_is_explained(grader):
    source = grader.RIGHT.replace("    if (i < n)", "    while (n == 100 && !i) *out += 1;\n    if (i < n)")
    assert grader.grade(grader.hand_in({"ann": source})) == {"ann": 7}
    assert "error[hang]" in grader.feedback("ann")
