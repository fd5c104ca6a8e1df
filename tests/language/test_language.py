"""CUDA as courses write it runs on the simulator, and what nvcc rejects does not."""

import shutil
import subprocess
from pathlib import Path

import pytest

PROGRAMS = sorted((Path(__file__).parent / "programs").glob("*.cu"))
CLANGS = [name for name in ("clang-14", "clang-22") if shutil.which(name)] or ["clang"]
NVCC = ["nvcc", "-std=c++17", "--extended-lambda", "--expt-relaxed-constexpr", "-w"]

APPLY = "template <class F> __global__ void apply(F f) { f(1); }\n"

# Each has one error, on its last line. The value is a part of the simulator's message or help.
REJECTED = {
    '__global__ void k() { printf("hi"); }': "<stdio.h>",
    "__global__ void k(int *v) { assert(v); }": "<assert.h>",
    "__global__ void k(int *v) { *v = __shfl_down(*v, 1); }": "_sync",
    "__global__ void k(float *v) { *v = max(*v, 0); }": "ambiguous",
    "__global__ void k(size_t *v) { atomicAdd(v, 1); }": "atomicAdd",
    "__global__ void k(int *v) { __shared__ int s = 0; *v = s; }": "__shared__",
    "__global__ void k(int *v) { __shared__ int s[13000]; s[*v] = 1; *v = s[v[1]]; }": "49152",
    "int host(int);\n__global__ void k(int *v) { *v = host(1); }": "host",
    "int total;\n__global__ void k(int *v) { *v = total; }": "total",
    "__device__ int absent(int);\n__global__ void k(int *v) { *v = absent(1); }": "absent(int)",
    "const int t[] = {1, 2};\n__global__ void k(int *v) { *v = t[*v]; }": "__constant__",
    "namespace n { const float t[2][1] = {1, 2}; }\n__device__ int f(int i) { return n::t[i][0]; }": "n::t",
    APPLY + "void f(int n) { apply<<<1, 1>>>([=](int i) { return i + n; }); }": "__device__",
    APPLY + "void f() { apply<<<1, 1>>>([](auto i) { return i; }); }": "__device__",
    "struct A { void f(int); };\nvoid A::f(float) { exit(1); }": "does not match",
    "__global__ void k(int);\nvoid f() { k << <1, 1>> >(typo); }": "typo",
}

UNSUPPORTED = {
    "#include <thrust/device_vector.h>": "thrust/device_vector.h",
    "#include <cublas_v2.h>": "cublas_v2.h",
    "__global__ void k(cudaTextureObject_t t) {}": "textures",
    "__global__ void inner() {}\n__global__ void outer() { inner<<<1, 1>>>(); }": "from a kernel",
    "#include <alloca.h>\n__global__ void k(int n, void **v) { *v = alloca(n); }": "alloca",
}


def with_main(source):
    return source + "\nint main() {}\n"


@pytest.mark.parametrize("clang", CLANGS)
@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.stem)
def test_program_holds_its_own_expectations(culab, program, clang):
    record = culab.check(program, env={"CULAB_CLANG": clang})
    assert [finding for finding in record["findings"] if finding["severity"] != "note"] == []
    assert (record["stdout"], record["verdict"]) == ("ok\n", "pass")


@pytest.mark.parametrize("source, word", REJECTED.items())
def test_wrong_code_is_one_error_at_its_line(culab, source, word):
    (finding,) = culab.check(with_main(source))["findings"]
    assert finding["kind"] == "compile-error"
    assert word in finding["message"] + (finding.get("help") or "")
    assert finding["locations"][0]["line"] == source.count("\n") + 1


@pytest.mark.parametrize("source, feature", UNSUPPORTED.items())
def test_what_is_not_simulated_gets_no_verdict(culab, source, feature):
    (culab.folder / "a.cu").write_text(with_main(source))
    done = culab("check", "--backend", "sim", "a.cu")
    assert done.returncode == 3
    assert f"a.cu:{len(source.splitlines())}: " in done.stderr and feature in done.stderr


@pytest.mark.parametrize("clang", CLANGS)
def test_the_optimiser_keeps_a_second_free(culab, clang):
    source = """__global__ void k() { int *p = new int; delete p; delete p; }
        int main() { k<<<1, 1>>>(); cudaDeviceSynchronize(); }"""
    record = culab.check(source, env={"CULAB_CLANG": clang})
    assert [finding["kind"] for finding in record["findings"]] == ["use-after-free"]


@pytest.mark.gpu
@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.stem)
def test_a_card_agrees(culab, program):
    assert culab.json("check", "--backend", "gpu", program)["stdout"] == "ok\n"


@pytest.mark.gpu  # it needs only nvcc, but is slow
@pytest.mark.parametrize("source", REJECTED)
def test_nvcc_rejects_the_wrong_code_too(tmp_path, source):
    (tmp_path / "a.cu").write_text(with_main(source))
    assert (
        subprocess.run([*NVCC, "-c", "a.cu"], check=False, cwd=tmp_path, capture_output=True).returncode != 0
    )
