#!/usr/bin/env bash
# Usage: tests/gpu.sh [PYTEST_ARGUMENT...]
# Builds culab and runs the tests that need a GPU. It installs nothing, so it suits a host with no network:
# that needs nvcc, pytest with xdist, and what ./bootstrap would install, except cmocka.
# On a host that cannot build it, CULAB_PROGRAM names a culab that was built and installed elsewhere.
set -euo pipefail
cd "$(dirname "$0")/.."
if [[ ! -e /dev/nvidiactl ]] || ! command -v nvcc >/dev/null; then
    echo "tests/gpu.sh needs an NVIDIA GPU, and nvcc in PATH" >&2
    exit 3
fi
if [[ ! -v CULAB_PROGRAM ]]; then
    cmake -S . -B build --log-level=WARNING
    cmake --build build --parallel "$(nproc)" >/dev/null
fi
# Tests that share one graded class stay in one process, or each process would grade it again.
exec python3 -m pytest tests -q -m gpu --dist loadgroup -n auto --maxprocesses 8 "$@"
