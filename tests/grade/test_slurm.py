"""`--slurm`, against the real Slurm that tests/grade/with-slurm starts."""

import os
import signal
import subprocess
import time

import pytest

needs_slurm = pytest.mark.skipif(
    "CULAB_TEST_SLURM" not in os.environ, reason="run under tests/grade/with-slurm"
)

# What people set for their own use of Slurm's commands.
PROFILE = {"SQUEUE_PARTITION": "other", "SCANCEL_STATE": "RUNNING", "SBATCH_WAIT": "1"}


def queue():
    return subprocess.check_output(["squeue", "--noheader", "--array", "--format=%i"], text=True).split()


def start(grader, *words):
    environment = {**grader.culab.env, **PROFILE}
    return subprocess.Popen([grader.culab.program, *grader.words(*words)], env=environment)


def wait_for(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.02)
    pytest.fail("waited a minute")


@needs_slurm
def test_a_lost_task_is_rerun_and_the_bytes_are_those_of_a_local_run(grader):
    handins = grader.mixed_class(26)
    with start(grader, handins, "--slurm", "--", "--time=5") as process:
        wait_for(lambda: list(grader.out.glob("records/marks/*.json")))
        subprocess.run(["scancel", "--signal=KILL", "--full", queue()[0]], check=True)
    assert process.returncode == 0
    assert len(list(grader.out.glob("records/slurm/*.out"))) == 3
    through_slurm = grader.written()
    grader.out = grader.folder / "local"
    grader.run(handins)
    assert grader.written().items() <= through_slurm.items()


@needs_slurm
def test_an_interrupt_cancels_the_array(grader):
    with start(grader, grader.mixed_class(1), "--slurm", "--", "--hold") as process:
        wait_for(queue)
        process.send_signal(signal.SIGTERM)
    wait_for(lambda: not queue())
    assert process.returncode == -signal.SIGTERM


@needs_slurm
def test_a_refused_array_gives_slurms_reason_and_no_zero(grader):
    done = grader.run(grader.mixed_class(1), "--slurm", "--", "--partition=absent", status=3)
    assert "partition" in done.stderr and grader.scores() == {"s00": "grader-error"}


@pytest.mark.parametrize(
    ("options", "setting", "added"),
    [
        ([], {}, True),
        (["--gres=gpu:a100:1"], {}, False),
        (["--tres-per-task=gres/gpu:1"], {}, False),
        ([], {"SBATCH_GPUS_PER_NODE": "1"}, False),
    ],
)
def test_a_card_is_asked_for_once(grader, options, setting, added):
    tools = grader.write({"sbatch": '#!/bin/sh\necho "$@" >&2; exit 1'}, "tools")
    (tools / "sbatch").chmod(0o755)
    words = ["--backend", "gpu", "--slurm", "--", *options]
    done = grader.run(grader.mixed_class(1), *words, status=3, env={"PATH": str(tools), **setting})
    assert "--parsable" in done.stderr and ("--gres=gpu:1" in done.stderr) == added


def test_without_slurm_it_says_so(grader):
    assert "sbatch" in grader.run(grader.mixed_class(1), "--slurm", status=3, env={"PATH": ""}).stderr
