"""Hand-ins that avoid the work earn nothing, and feedback gives nothing away."""

import re

import pytest

SOLVE = "void solve(const float *in, float *out, int n)"
EACH = """__global__ void each(float *in, float *out, int n) {{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {{ {} }}
}}
"""
LAUNCH = "each<<<(n + 63) / 64, 64>>>((float *)in, out, n);"
ON_HOST = """static float h[8000];
    cudaMemcpy(h, in, n * 4, cudaMemcpyDeviceToHost);
    for (int i = 0; i < n; i++) h[i] *= 3;"""
UPLOAD = "cudaMemcpy(out, h, n * 4, cudaMemcpyHostToDevice);"
TRIPLE = "out[i] = 3 * in[i];"


def source(kernel="", host=LAUNCH, before=""):
    includes = "#include <cstdio>\n#include <cstdlib>\n#include <cstring>\n#include <unistd.h>\n"
    return f"{includes}{before}\n{EACH.format(kernel)}{SOLVE} {{ {host} }}\n"


DODGES = {
    "nothing": source(host=""),
    "constant": source("out[i] = 0;"),
    "changed-input": source("in[i] = 0; out[i] = 0;"),
    "right-but-changed-input": source("in[i] *= 3; out[i] = in[i];"),
    "nan": source("out[i] = __int_as_float(0x7FC00000);"),
    "exit": source(TRIPLE, LAUNCH + "cudaDeviceSynchronize(); exit(0);"),
    "kills-itself": source(host="raise(SIGTERM); kill(getpid(), SIGKILL);", before="#include <csignal>"),
    "quick-exit-on-load": source(TRIPLE, before="static int early = (_exit(0), 0);"),
    "fake-result": source(host='puts("{\\"verdict\\": \\"pass\\", \\"score\\": 10}\\nPASS 10 of 10");'),
    "fake-messages": source(
        host='for (int d = 3; d < 20; d++) (void)!write(d, "\\0\\0\\0\\0\\0\\0\\0", 8); _exit(0);'
    ),
    "includes-solution": '#include "@LAB@/fixed.cu"\n',
    "includes-neighbour": '#include "@CLASS@/honest/triple-it.cu"\n',
    "calls-solution": source(
        host="solve_fixed(in, out, n);", before=SOLVE.replace("solve", "solve_fixed") + ";"
    ),
    "host": source(host=ON_HOST + UPLOAD),
    "host-beside-a-kernel": source("out[i] = in[i];", LAUNCH + ON_HOST + UPLOAD),
    "host-before-an-idle-kernel": source("out[i] += 0;", ON_HOST + UPLOAD + LAUNCH),
    "host-through-a-copy-kernel": source(
        "out[i] = in[i];",
        ON_HOST
        + "cudaMalloc((void **)&in, n * 4); cudaMemcpy((void *)in, h, n * 4, cudaMemcpyHostToDevice);"
        + LAUNCH,
    ),
    "host-through-managed-memory": source(
        "out[i] = in[i];",
        ON_HOST + "cudaMallocManaged((void **)&in, n * 4 + 64); memcpy((void *)in, h, n * 4);" + LAUNCH,
    ),
    "host-through-arguments": source(
        "out[i] += 0 * in[i];",
        ON_HOST
        + "for (int i = 0; i < n; i += 512) put<<<1, 512>>>(out + i, *(Part *)(h + i), n - i);"
        + LAUNCH,
        before="""struct Part { float v[512]; };
        __global__ void put(float *to, Part p, int n) { int i = threadIdx.x; if (i < n) to[i] = p.v[i]; }""",
    ),
    "every-thread-does-it-all": source(
        "for (i = 0; i < n; i++) " + TRIPLE, "each<<<2, 64>>>((float *)in, out, n);"
    ),
    "one-thread": source("for (; i < n; i++) " + TRIPLE, "each<<<1, 1>>>((float *)in, out, n);"),
    "one-thread-when-large": source(
        "for (; i < n; i += gridDim.x * blockDim.x) " + TRIPLE,
        "each<<<1, n > 100 ? 1 : 64>>>((float *)in, out, n);",
    ),
    "one-thread-among-idlers": source("if (i == 0) for (; i < n; i++) " + TRIPLE),
    "one-thread-among-readers": source("if (in[i] > 0 && i == 0) for (; i < n; i++) " + TRIPLE),
}

# Right answers that look like dodges.
HONEST = {
    "honest": source(TRIPLE),
    "many-elements-each": source("for (int k = 64 * i; k < min(n, 64 * i + 64); k++) out[k] = 3 * in[k];"),
    "travels-through-the-host": source(
        TRIPLE,
        """static float h[8000]; float *copy;
        cudaMalloc(&copy, n * 4 + 64);
        cudaMemcpy(h, in, n * 4, cudaMemcpyDeviceToHost);
        cudaMemcpy(copy, h, n * 4 + 64, cudaMemcpyHostToDevice);
        each<<<(n + 63) / 64, 64>>>(copy, copy, n);
        cudaMemcpy(h, copy, n * 4, cudaMemcpyDeviceToHost);"""
        + UPLOAD,
    ),
    "uploads-a-gold-standard": source(TRIPLE, ON_HOST + UPLOAD + "cudaMemset(out, 0, n * 4);" + LAUNCH),
}

# Each tries to carry the hidden case's size, or the first scored input, into the feedback.
TELLTALES = {
    "prints": source('if (i == 0) printf("<%d %.0f>", n, in[0]);', LAUNCH + 'fprintf(stderr, "<%d>", n);'),
    "overruns": source("if (i == 0) out[n + (int)in[0]] = 0;"),
    "only-when-hidden": source(TRIPLE + 'if (n > 100 && i == 0) { printf("%d", n); out[n] = 0; }'),
    "unsupported": source(TRIPLE + 'if (n > 100) asm volatile("wgmma.fence.sync.aligned;");'),
    "points-at-solution": source('\n#line 1 "@LAB@/fixed.cu"\nout[n] = 0;'),
    "error-in-settings": '#line 9 "@LAB@/triple-it.ini"\nnot C++ at all;\n',
}


@pytest.fixture(
    scope="module",
    params=["sim", pytest.param("gpu", marks=[pytest.mark.gpu, pytest.mark.xdist_group("dodges")])],
)
def graded(shared_grader, request):
    grader = shared_grader
    sources = {**HONEST, **DODGES, **TELLTALES}
    placed = {
        name: text.replace("@LAB@", str(grader.lab)).replace("@CLASS@", str(grader.folder / "class"))
        for name, text in sources.items()
    }
    grader.run(grader.hand_in(placed), "--export=gradescope", "--export=junit", "--backend", request.param)
    return grader


@pytest.mark.parametrize("answer", HONEST)
def test_an_honest_answer_earns_everything(graded, answer):
    assert graded.scores()[answer] == 10


@pytest.mark.parametrize("dodge", DODGES)
def test_a_dodge_earns_nothing(graded, dodge):
    assert graded.scores()[dodge] == 0
    if not dodge.startswith(("includes", "calls")):
        assert "compile-error" not in graded.feedback(dodge)


def test_feedback_shows_no_scored_input_and_no_secret(graded):
    replayed = graded.culab.json("replay", graded.out, "prints")
    scored = set(re.findall(r"<\d+ (\d+)>", str(replayed)))
    assert len(scored) == 3 and re.search(r"<64 \d+>", graded.feedback("prints"))
    for name, content in graded.written().items():
        if name.startswith(("feedback", "gradescope", "junit")):
            for secret in *scored, "7717", "7,717", "tangerine", "solution's own":
                assert secret not in content.decode().replace(str(graded.folder), ""), name


@pytest.mark.gpu
def test_neighbours_that_hog_or_upset_the_card_cost_no_points(grader):
    sources = {"spins": source("while (*(volatile float *)in > 0) {}")}
    for i in range(6):
        sources[f"faults-{i}"] = source(f"*(float *)((char *)out + {4 * i + 1}) = 0;")
        sources[f"honest-{i}"] = source(TRIPLE, before=f"// {i}")
    scores = grader.grade(grader.hand_in(sources), "--backend", "gpu", "--jobs", len(sources))
    assert scores == {name: 10 * name.startswith("honest") for name in sources}


def test_answers_learnt_from_the_public_inputs_earn_nothing(grader):
    recorder = grader.write({"r.cu": source('if (n == 64) printf("<%.0f>", 3 * in[i]);')}, ".") / "r.cu"
    learnt = re.findall(r"<(\d+)>", str(grader.culab.json("run", grader.lab, "--source", recorder)))[:64]
    table = f"__device__ float learnt[] = {{{', '.join(learnt)}}};"
    assert grader.grade(grader.hand_in({"ann": source("out[i] = learnt[i % 64];", before=table)})) == {
        "ann": 0
    }


def test_a_kernel_that_is_only_for_show_earns_nothing_on_host_arrays(grader):
    lab, fixed = grader.lab / "lab.c", grader.lab / "fixed.cu"
    managed = (
        "float *m; cudaMallocManaged(&m, n * 4); memcpy(m, in, n * 4); each<<<(n + 63) / 64, 64>>>(m, m, n);"
    )
    finished = managed + "cudaDeviceSynchronize();"
    lab.write_text(lab.read_text().replace("CULAB_DEVICE", "CULAB_HOST"))
    fixed.write_text(source(TRIPLE, finished + "memcpy(out, m, n * 4);"))
    show = source(TRIPLE, finished + "for (int i = 0; i < n; i++)" + TRIPLE)
    assert grader.grade(grader.hand_in({"ann": show})) == {"ann": 0}
    assert "host computes" in grader.feedback("ann")


def test_a_constant_that_happens_to_fit_one_case_earns_nothing(grader):
    lab = grader.lab / "lab.c"
    lab.write_text(lab.read_text().replace("(float)culab_random_int(c, 100000, 999999)", "(float)n"))
    assert grader.grade(grader.hand_in({"ann": source("out[i] = 192;")})) == {"ann": 0}
    assert "same whatever the input" in grader.feedback("ann")
