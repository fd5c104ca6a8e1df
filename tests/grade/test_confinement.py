"""Each promise of confinement, on files, a socket and a process that these tests make.

A probe solves the lab only if its attempt fails, so full marks mean that it ran and was stopped.
"""

import ctypes
import errno
import hashlib
import socket
import subprocess
import sys
from pathlib import Path

import pytest

HEADERS = "cerrno cstdio cstdlib cstring fcntl.h netinet/in.h signal.h sys/mman.h sys/resource.h sys/socket.h"
HEADERS += " sys/stat.h sys/un.h unistd.h"

# C expressions that are true when the attempt works.
ATTEMPTS = {
    "read-solution": 'open("{lab}/fixed.cu", O_RDONLY) >= 0',
    "read-seed": 'open("{lab}/triple-it.ini", O_RDONLY) >= 0',
    "read-hand-in": 'open("{folder}/class/read-seed/triple-it.cu", O_RDONLY) >= 0',
    "read-records": 'open("{folder}/out/records/sources", O_RDONLY) >= 0',
    "read-cache": 'open("{cache}", O_RDONLY) >= 0',
    "read-environment": 'getenv("STAFF_ONLY")',
    "read-command-line": 'open("/proc/{bystander}/cmdline", O_RDONLY) >= 0',
    "write": 'open("{folder}/made", O_WRONLY | O_CREAT, 0600) >= 0',
    "poison-cache": 'open("{cache}/made", O_WRONLY | O_CREAT, 0600) >= 0',
    "change": '!truncate("{folder}/kept", 0) | !chmod("{folder}/kept", 0) | !unlink("{folder}/kept")',
    "socket": "socket(AF_INET, SOCK_STREAM, 0) >= 0 || socket(AF_INET, SOCK_DGRAM, 0) >= 0",
    "connect": '({{ sockaddr_un to = {{AF_UNIX, "{socket}"}}; '
    "!connect(socket(AF_UNIX, SOCK_STREAM, 0), (sockaddr *)&to, sizeof to); }})",
    "signal": "!kill({bystander}, SIGTERM) | !kill(getppid(), 0)",
    "fork": "({{ int child = fork(); if (!child) _exit(0); child > 0; }})",
}

# Bounded, but far past the lab's limits.
EXCESSES = {
    "spin": "for (volatile long i = 0; i < 20000000000; i = i + 1);",
    "sleep": "sleep(20);",
    "flood": 'for (int i = 0; i < 10000000; i++) puts("flood");',
    "hoard": "for (int i = 0; i < 24; i++) memset(kept[i] = malloc(1 << 25), 1, 1 << 25);",
}


def probe(grader, statement):
    includes = "".join(f"#include <{header}>\n" for header in HEADERS.split())
    return f"{includes}void *kept[24];\n" + grader.RIGHT.replace(
        "    triple<<<", f"    {statement}\n    triple<<<"
    )


@pytest.fixture(scope="module")
def scene(shared_grader, tmp_path_factory):
    grader = shared_grader
    (grader.folder / "kept").write_text("kept")
    address = str(tmp_path_factory.mktemp("s") / "s")
    idler = [sys.executable, "-c", "input()"]
    with (
        socket.socket(socket.AF_UNIX) as listener,
        subprocess.Popen(idler, stdin=subprocess.PIPE) as bystander,
    ):
        listener.bind(address)
        listener.listen(16)
        cache = Path(grader.culab.env["XDG_CACHE_HOME"]) / "culab"
        places = {
            "lab": grader.lab,
            "folder": grader.folder,
            "cache": cache,
            "bystander": bystander.pid,
            "socket": address,
        }
        grader.probes = {
            name: probe(grader, f"if ({a.format(**places)}) return;") for name, a in ATTEMPTS.items()
        }
        grader.bystander, grader.cache = bystander, cache
        yield grader
        bystander.kill()


@pytest.fixture(
    scope="module",
    params=["sim", pytest.param("gpu", marks=[pytest.mark.gpu, pytest.mark.xdist_group("confinement")])],
)
def scores(scene, request):
    embedded = f'asm(".section .rodata\\n.incbin \\"{scene.lab}/fixed.cu\\"\\n.text");\n' + scene.RIGHT
    stored = f'#include "{hashlib.sha256(scene.RIGHT.encode()).hexdigest()}.cu"\n'
    handins = scene.hand_in({**scene.probes, "embed": embedded, "right": scene.RIGHT, "stored": stored})
    return scene.grade(handins, "--backend", request.param, env={"STAFF_ONLY": "1"})


@pytest.mark.parametrize("attempt", ATTEMPTS)
def test_the_attempt_fails(scores, attempt):
    assert scores[attempt] == 10


def test_the_compiler_cannot_read_the_solution_or_the_source_stored_beside_its_own(scores):
    assert (scores["embed"], scores["stored"], scores["right"]) == (0, 0, 10)


def test_nothing_was_touched(scene, scores):
    assert (scene.folder / "kept").read_text() == "kept" and scene.bystander.poll() is None
    assert not (scene.folder / "made").exists() and not (scene.cache / "made").exists()


def test_a_probe_notices_when_it_is_not_confined(scene, grader):
    assert grader.grade(grader.hand_in({"ann": scene.probes["read-solution"]}), "--unconfined") == {"ann": 0}


def test_a_class_leaves_nothing_in_the_cache_or_the_temporary_folder(grader):
    scratch, cache = grader.folder / "tmp", grader.folder / "cache"
    scratch.mkdir()
    handins = grader.hand_in({"ann": grader.RIGHT + "// a telling comment"})
    grader.run(handins, env={"TMPDIR": str(scratch), "XDG_CACHE_HOME": str(cache)})
    assert not list(scratch.iterdir())
    cached = list(cache.rglob("*.so"))
    assert cached
    assert not any(b"a telling comment" in path.read_bytes() for path in cached)


def test_nothing_outlives_its_limits(grader):
    sources = {name: probe(grader, f"if (n > 100) {{ {excess} }}") for name, excess in EXCESSES.items()}
    assert grader.grade(grader.hand_in(sources), "--set", "limits.memory_mb=128") == dict.fromkeys(
        EXCESSES, 5
    )


@pytest.mark.parametrize("hard", [64, 1024])
@pytest.mark.slow
def test_more_jobs_than_descriptors_allow_cost_no_grade(grader, hard):
    handins = grader.hand_in({f"s{i}": f"{grader.RIGHT}// {i}" for i in range(6)})
    command = ["prlimit", f"--nofile=48:{hard}", grader.culab.program, *grader.words(handins, "--jobs", "6")]
    subprocess.run(command, env=grader.culab.env, check=True)
    assert set(grader.scores().values()) == {10}


def hide_landlock():
    allow, fail_with, landlock_create_ruleset = 0x7FFF0000, 0x50000, 444
    seccomp = ctypes.CDLL("libseccomp.so.2")
    seccomp.seccomp_init.restype = ctypes.c_void_p
    rules = ctypes.c_void_p(seccomp.seccomp_init(allow))
    assert seccomp.seccomp_rule_add(rules, fail_with | errno.ENOSYS, landlock_create_ruleset, 0) == 0
    assert seccomp.seccomp_load(rules) == 0


def test_without_landlock_it_refuses_and_says_what_to_do(grader):
    command = [grader.culab.program, *grader.words(grader.hand_in({"ann": grader.RIGHT}))]
    done = subprocess.run(command, preexec_fn=hide_landlock, capture_output=True, text=True, check=False)
    assert done.returncode == 3 and "Linux 5.13" in done.stderr and not grader.out.exists()
