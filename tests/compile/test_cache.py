"""The cache saves time and never changes a result, whatever happens to it."""

import contextlib
import json
import os
import resource
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

PROGRAM = """#include "value.h"
__global__ void store(int *v) { *v = VALUE; }
int main() { int *v; cudaMallocManaged(&v, 4); store<<<1, 1>>>(v); cudaDeviceSynchronize(); return *v; }
"""
CHECK = ["check", "--backend", "sim", "--format", "json", "a.cu", "-Ifirst", "-Isecond"]


def define(path, value):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#define VALUE {value}\n")


@pytest.fixture
def program(culab):
    (culab.folder / "a.cu").write_text(PROGRAM + f"// {culab.folder}")
    define(culab.folder / "second/value.h", 7)
    return culab


@pytest.fixture
def alone(program):
    """The program, with an empty cache of its own."""
    program.env["XDG_CACHE_HOME"] = str(program.folder / "cache")
    return program


def value(culab, **options):
    done = culab(*CHECK, **options)
    assert done.returncode == 1, done.stderr
    return json.loads(done.stdout)["exit_code"]


def start(culab, **options):
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(
        [culab.program, *CHECK], env=culab.env, cwd=culab.folder, text=True, **pipes, **options
    )


def products(culab, name):
    return [
        path for path in (culab.folder / "cache").glob(f"culab/*/*/{name}") if not path.parent.is_symlink()
    ]


def command_lines():
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        with contextlib.suppress(OSError):
            yield path.read_bytes()


def test_a_change_to_any_header_is_seen(program):
    header = program.folder / "second/value.h"
    assert value(program) == 7
    times = header.stat()
    define(header, 8)
    os.utime(header, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert value(program) == 8
    define(program.folder / "first/value.h", 9)
    assert value(program) == 9
    define(program.folder / "value.h", 10)
    assert value(program) == 10


def test_a_reworded_header_is_watched_too(program):
    for number in 3, 4:
        (program.folder / "value.h").write_text(
            f"#define VALUE {number}\n__global__ void k() {{}}\nvoid f() {{ k << <1, 1>> >(); }}"
        )
        assert value(program) == number


def test_the_same_source_in_another_folder_gets_that_folders_header(program):
    other = program.folder / "other"
    define(other / "second/value.h", 11)
    shutil.copy(program.folder / "a.cu", other)
    assert (value(program), value(program, cwd=other)) == (7, 11)


@pytest.mark.slow
def test_culabs_share_one_compilation_and_survive_damage(alone):
    children = [start(alone) for _ in range(3)]
    assert [json.loads(child.communicate()[0])["exit_code"] for child in children] == [7, 7, 7]
    assert len(products(alone, "object.so")) == 1

    for name in "object.so", "device", "record":
        for path in products(alone, name):
            path.write_bytes(path.read_bytes()[:-40] + bytes(40))
        assert value(alone) == 7, name


def test_a_changed_compiler_is_used(program):
    wrapper = program.folder / "clang"
    for number in 1, 2:
        wrapper.write_text(f'#!/bin/sh\nexec {os.environ.get("CULAB_CLANG", "clang")} -DMARK={number} "$@"\n')
        wrapper.chmod(0o755)
        define(program.folder / "value.h", "MARK")
        assert value(program, env={"CULAB_CLANG": str(wrapper)}) == number


@pytest.mark.nvcc
def test_a_gcc_that_nvcc_refuses_gives_way_to_one_that_it_takes(culab):
    if not any(shutil.which(f"g++-{version}") for version in range(9, 16)):
        pytest.skip("no older g++ here")
    picky = culab.folder / "tools/nvcc"
    picky.parent.mkdir()
    picky.write_text(
        f'#!/bin/sh\ncase $* in *-ccbin=* | --*) exec {shutil.which("nvcc")} "$@" ;; esac\n'
        "echo unsupported GNU version >&2; exit 1\n"
    )
    picky.chmod(0o755)
    words = ["build", "lost-increment", "--backend", "gpu", "--out", "built"]
    path = {"PATH": f"{picky.parent}:{os.environ['PATH']}"}
    named = culab(*words, env={**path, "NVCC_CCBIN": "g++"})
    assert named.returncode == 3 and "unsupported GNU version" in named.stderr
    culab.env.pop("NVCC_CCBIN", None)
    assert culab(*words, env=path).returncode == 0


def test_a_missing_compiler_is_named(program):
    done = program(*CHECK, env={"CULAB_CLANG": "no-such-clang"})
    assert done.returncode == 3 and "no-such-clang" in done.stderr


def test_a_cache_that_cannot_be_written_is_done_without(program):
    assert value(program, env={"XDG_CACHE_HOME": "/dev/null/cache", "TMPDIR": str(program.folder)}) == 7


def test_running_out_of_room_is_no_verdict(alone):
    child = start(alone, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 19, 1 << 19)))
    errors = child.communicate()[1]
    assert child.returncode == 3, errors
    assert value(alone) == 7


def test_a_full_disk_is_named(program):
    small = program.folder / "small"
    small.mkdir()
    mounted = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=1m none small && exec "$@"', "sh"]
    if subprocess.run([*mounted, "true"], check=False, cwd=program.folder, capture_output=True).returncode:
        pytest.skip("a small disk cannot be made here")
    env = {**program.env, "XDG_CACHE_HOME": str(small)}
    done = subprocess.run(
        [*mounted, program.program, *CHECK],
        check=False,
        env=env,
        cwd=program.folder,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 3 and "No space left" in done.stderr


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_compilation_leaves_nothing_wrong(alone, stop):
    child = start(alone)
    while not products(alone, "header.h") and child.poll() is None:
        time.sleep(0.005)
    child.send_signal(stop)
    child.communicate()
    assert value(alone) == 7
    assert not [line for line in command_lines() if bytes(alone.folder / "cache") in line]
