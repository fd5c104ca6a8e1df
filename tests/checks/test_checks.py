"""Right and wrong kernels side by side. A wrong one has a line that ends in `// finds: KIND`."""

import re
from pathlib import Path

import pytest

PROGRAMS = sorted(Path(__file__).parent.glob("*.cu"))
FLAGS = set(Path("/proc/cpuinfo").read_text().split())
ISAS = ["baseline"] + [isa for isa, flag in [("avx2", "avx2"), ("avx512", "avx512vl")] if flag in FLAGS]
SIZES = {"saxpy": 65536, "matmul": 64, "reduce": 65536, "hist": 65536, "life": 208, "mandelbrot": 64}
SIZES |= {"spmv": 16384, "permute": 65536, "hash": 65536, "nbody": 512, "options": 65536, "scan": 65536}
SIZES |= {"extremes": 65536, "darts": 512}


def on_every_machine(culab, program, *arguments):
    for jobs, isa in [(1, "baseline"), *zip([2, 3, 7], ISAS)]:
        record = culab.check(program, "--jobs", jobs, "--", *arguments, env={"CULAB_ISA": isa})
        yield {**record, "stdout": re.sub(r"(?m)^time .*\n", "", record["stdout"])}


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.stem)
def test_each_mistake_is_one_finding_on_every_machine(culab, program):
    first, *others = on_every_machine(culab, program)
    assert all(other == first for other in others)
    lines = enumerate(program.read_text().splitlines(), 1)
    marked = {(number, line.split("// finds: ")[1]) for number, line in lines if "// finds: " in line}
    errors = [finding for finding in first["findings"] if finding["severity"] == "error"]
    found = [marked & {(at["line"], error["kind"]) for at in error["locations"]} for error in errors]
    assert [error for error, marks in zip(errors, found) if not marks] == []
    assert sorted(mark for marks in found for mark in marks) == sorted(marked)


@pytest.mark.parametrize("kernel", SIZES)
def test_outputs_and_counts_do_not_depend_on_cores_or_instruction_set(culab, root, kernel):
    first, *others = on_every_machine(culab, root / "tests/bench/speed/kernels.cu", kernel, SIZES[kernel], 2)
    assert first["verdict"] == "pass"
    assert "digest" in first["stdout"]
    assert all(other == first for other in others)


@pytest.mark.parametrize("repeats", [False, True])
def test_a_large_launch_on_one_core_is_checked_whole(culab, repeats):
    source = """
        __global__ void mark(char *v, unsigned n, bool repeats) {
            unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
            v[(repeats && i == n - 1 ? 5 : i) * 40503 % n] += 1;
        }
        int main(int count, char **) {
            unsigned n = 1 << 21, sum = 0;
            char *v;
            cudaMallocManaged(&v, n);
            cudaMemset(v, 0, n);
            mark<<<n / 256, 256>>>(v, n, count > 1);
            cudaDeviceSynchronize();
            for (unsigned i = 0; i < n; i++) sum += v[i];
            cudaFree(v);
            return sum != n;
        }
    """
    record = culab.check(source, "--jobs", 1, "--", *["repeat"] * repeats)
    errors = [finding for finding in record["findings"] if finding["severity"] == "error"]
    assert (record["exit_code"], [error["kind"] for error in errors]) == (0, ["race"] * repeats)
    assert all("block 0" in str(error) and "block 8191" in str(error) for error in errors)


SHARED_AT_RANDOM = """
    // Large enough for outlines: see sim/memory/outline.h.
    enum { N = 1 << 22, THREADS = 1 << 18, LAST = THREADS - 1 };
    __device__ unsigned place(unsigned i) { i = i * 40503 % N; return (i ^ i >> 11) * 2654435761U % N; }
    __global__ void k(char *v, int *out, char act) {
        unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
        v[place(i)] = 1;
        __syncthreads();
        out[i] = v[place(i ^ 37)];
        if (act == 'w' && i == LAST) out[i] = v[place(200000)];
        if (act == 'r' && i == LAST) v[place(200000)] = 2;
        if (act == 'b' && i == LAST) v[place(i - 64)] = 2;
        if (act == 'e' && i == LAST) v[place(300)] = 2;
        if (act == 'y' && i == 200000) { for (int n = 0; n < 5000 && !atomicAdd(out + THREADS, 0); n++) {} }
        if (act == 'y' && i == 200000) out[i] += v[place(i)];
        if (act == 'y' && i == LAST) atomicAdd(out + THREADS, 1);
    }
    int main(int, char **argv) {
        char *v;
        int *out;
        cudaMalloc(&v, N);
        cudaMalloc(&out, 4 * THREADS + 4);
        cudaMemset(out, 0, 4 * THREADS + 4);
        for (int launch = 0; launch < 2; launch++) k<<<THREADS / 256, 256>>>(v, out, *argv[1]);
        cudaFree(v);
        cudaFree(out);
    }
"""


@pytest.mark.parametrize(
    ("act", "earlier", "lines"),
    [
        ("nothing", None, None),
        ("yields", None, None),
        ("write, then a far read", "a thread of an earlier block writes", {7, 10}),
        ("read, then a far write", "a thread of an earlier block reads", {7, 9, 11}),
        ("block's own race", "thread 154 of block 1023 reads", {9, 12}),
        ("early access", "thread 9 of block 1 reads", {7, 9, 13}),
    ],
)
def test_a_large_array_that_is_shared_at_random_is_checked_whole(culab, act, earlier, lines):
    first, *others = on_every_machine(culab, SHARED_AT_RANDOM, act)
    assert all(other == first for other in others)
    errors = [finding for finding in first["findings"] if finding["severity"] == "error"]
    assert [error["kind"] for error in errors] == ["race"] * bool(earlier)
    for error in errors:
        assert {at["line"] for at in error["locations"]} == lines
        assert earlier in str(error["locations"])


def test_a_race_is_shown_by_its_widest_pair(culab):
    record = culab.check("""
        __device__ int total;
        __global__ void count() { total += 1; }
        int main() { count<<<2, 64>>>(); cudaDeviceSynchronize(); }
    """)
    assert [finding["message"] for finding in record["findings"]] == [
        "threads of different blocks race on `total`"
    ]


def test_overruns_of_one_array_are_one_finding_led_by_the_write(culab):
    record = culab.check("""
        __global__ void twice(int *v) {
            int old = v[threadIdx.x];
            v[threadIdx.x] = 2 * old;
        }
        int main() { int *v; cudaMalloc(&v, 40); cudaMemset(v, 0, 40); twice<<<1, 32>>>(v); cudaFree(v); }
    """)
    [finding] = record["findings"]
    assert finding["message"] == "`twice` writes `v[10]`, past the end of `v`"
    assert [at["line"] for at in finding["locations"]] == [4, 6, 3]


def test_an_unset_counter_is_first_read_where_it_is_counted_up(culab):
    record = culab.check("""
        __global__ void count(int *v) {
            int found;
            for (int i = 0; i < 4; i++)
                if (v[i] == 0)
                    found++;
            v[0] = found;
        }
        int main() { int *v; cudaMallocManaged(&v, 16); *v = 0; count<<<1, 1>>>(v); cudaFree(v); }
    """)
    [finding] = record["findings"]
    assert [at["line"] for at in finding["locations"]] == [6, 3, 7]
