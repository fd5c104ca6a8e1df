"""Fixtures that drive the built program as a user would."""

import json
import os
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = Path(os.environ.get("CULAB_PROGRAM", ROOT / "build/culab")).absolute()
PRESENT = {"nvcc": bool(shutil.which("nvcc")), "gpu": Path("/dev/nvidiactl").exists()}


def pytest_addoption(parser):
    parser.addoption(
        "--sample", action="store_true", help="run the unit tests, the fuzzers and every eighth of the rest"
    )


def sample(items):
    seen = Counter()
    for item in items:
        if item.get_closest_marker("slow") or item.get_closest_marker("skip"):
            continue
        if seen[item.path] % 8 == 0 or item.path.parent.name in {"unit", "fuzz"}:
            yield item
        seen[item.path] += 1


def pytest_collection_modifyitems(config, items):
    for item in items:
        for need, present in PRESENT.items():
            if item.get_closest_marker(need) and not present:
                item.add_marker(pytest.mark.skip(reason=f"no {need} here"))
    if config.getoption("sample"):
        items[:] = sample(items)


class Culab:
    """Runs culab in a scratch folder, with a cache that all tests share."""

    def __init__(self, folder, cache):
        self.program = PROGRAM
        self.folder = folder
        # Labs that crash on purpose must end by their signal in a sanitized build too.
        self.env = {
            "ASAN_OPTIONS": "handle_segv=0:handle_sigbus=0",
            **os.environ,
            "XDG_CACHE_HOME": str(cache),
        }

    def __call__(self, *arguments, env=None, cwd=None, input="", timeout=300):
        done = subprocess.run(
            [self.program, *map(str, arguments)],
            env={**self.env, **(env or {})},
            cwd=cwd or self.folder,
            input=input,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=timeout,
            check=False,
        )
        # A sanitizer's exit status would pass for a verdict.
        assert "Sanitizer:" not in done.stderr + done.stdout, done.stderr + done.stdout
        return done

    def json(self, command, *arguments, **options):
        done = self(command, "--format", "json", *arguments, **options)
        assert done.stdout.strip(), f"status {done.returncode}: {done.stderr}"
        return json.loads(done.stdout)

    def check(self, source, *arguments, **options):
        """The record of `culab check` on the simulator, for a path or for source text."""
        if isinstance(source, str):
            path = self.folder / "program.cu"
            path.write_text(source)
            source = path
        return self.json("check", "--backend", "sim", source, *arguments, **options)


@pytest.fixture(scope="session")
def cache(tmp_path_factory):
    base = tmp_path_factory.getbasetemp()
    return (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "cache"


@pytest.fixture
def culab(tmp_path, cache):
    return Culab(tmp_path, cache)


@pytest.fixture(scope="session")
def culab_in(cache):
    """Makes a `culab` for a folder, in fixtures that outlive one test."""
    return lambda folder: Culab(folder, cache)


@pytest.fixture(scope="session")
def root():
    return ROOT
