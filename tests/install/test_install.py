"""An installed tree works wherever it is moved. tests/install/minimal-root proves it on a bare system."""

import json
import shutil
import subprocess

import pytest
from conftest import PROGRAM

PROJECT = """
cmake_minimum_required(VERSION 4.4)
project(mine C)
find_package(culab 0.1 REQUIRED)
culab_add_lab(missing-guard lab.c)
"""


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def listing(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    run("cmake", "--install", PROGRAM.resolve().parent.parent, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved here")


def test_it_runs_a_lab_and_writes_nothing_in_its_own_tree(culab, prefix, root):
    culab.program = prefix / "bin/culab"
    before = listing(prefix)
    assert not any(path.is_symlink() for path in before)
    assert len(culab.json("list")) == len(list((root / "labs").glob("*/lab.c")))
    assert culab.json("run", "missing-guard", "--backend", "sim")["holds"]
    assert listing(prefix) == before
    assert "verify" in (prefix / "share/man/man1/culab.1").read_text()
    for shell, script in [
        ("bash", "bash-completion/completions/culab"),
        ("zsh", "zsh/vendor-completions/_culab"),
    ]:
        assert (prefix / "share" / script).read_text() == culab("completion", shell).stdout


def test_a_plugin_built_with_the_cmake_package_runs(culab, prefix, root):
    source, build = culab.folder / "source", culab.folder / "build"
    shutil.copytree(root / "labs/missing-guard", source)
    shutil.copy(root / "configs/missing-guard.ini", source)
    (source / "CMakeLists.txt").write_text(PROJECT)
    run("cmake", "-S", source, "-B", build, "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", build)
    done = culab("run", build / "labs/missing-guard", "--backend", "sim", "--format", "json")
    assert done.returncode == 0, done.stderr
    assert [variant["verdict"] for variant in json.loads(done.stdout)["variants"]] == ["fail", "pass"]
