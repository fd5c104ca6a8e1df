"""A kill, at any moment and of any of culab's processes, leaves no process and no wrong verdict behind.

CULAB_KILL_ROUNDS sets the number of kills.
"""

import contextlib
import os
import random
import signal
import time

import pytest
from check.processes import living_in, start, wait_until

ROUNDS = int(os.environ.get("CULAB_KILL_ROUNDS", "8"))


def kill_one_of(runner, chance, seconds):
    time.sleep(chance.uniform(0, seconds))
    victim = chance.choice(living_in(runner.pid) or [runner.pid])
    with contextlib.suppress(ProcessLookupError):
        os.kill(victim, chance.choice([signal.SIGINT, signal.SIGTERM, signal.SIGKILL]))


@pytest.mark.slow
def test_a_kill_spoils_nothing(culab, root):
    chance = random.Random(1)
    source = culab.folder / "mine.cu"
    arguments = ["run", "missing-guard", "--backend=sim", "--source", source]
    seconds = 0
    for number in range(ROUNDS):
        if number % 2 == 0:  # so that half of the kills meet a compilation
            source.write_text(f"{(root / 'labs/missing-guard/fixed.cu').read_text()}// {number}\n")
        with start(culab, *arguments) as runner:
            kill_one_of(runner, chance, seconds * (8 if number % 2 == 0 else 1))
            said = runner.communicate(timeout=100)
        assert runner.returncode in {0, 3} or runner.returncode < 0, said

        wait_until(lambda session=runner.pid: not living_in(session))
        assert culab(*arguments).returncode == 0
        before = time.monotonic()
        assert culab(*arguments).returncode == 0
        seconds = time.monotonic() - before
