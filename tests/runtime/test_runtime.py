"""The runtime API on the simulator: what calls return, and which of their failures are findings.

h100/ holds what the programs that print API behaviour printed on an H100 with CUDA 13.0.
"""

import re
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent

# Lines that begin so may differ from the card's. docs/runtime.md gives the reasons.
DIFFERENCES = {
    "device": ["cudaDeviceSetLimit((cudaLimit)7", "cudaDeviceSetLimit(cudaLimitMallocHeapSize, 64"],
    "streams": [
        "after cudaMemcpy(e, &h, 4, cudaMemcpyHostToDevice)",
        "after cudaMemcpyAsync(managed, e, 4, cudaMemcpyDeviceToHost, busy)",
    ],
}


@pytest.mark.parametrize(
    "recording",
    [
        pytest.param(path, id=path.stem, marks=[pytest.mark.slow] * (path.stem == "streams"))
        for path in sorted(HERE.glob("h100/*.txt"))
    ],
)
def test_calls_behave_as_on_the_card(culab, recording):
    program, *arguments = recording.stem.split(".")
    record = culab.check(HERE / f"{program}.cu", "--timeout", 60, "--", *arguments)

    def comparable(text):
        return [
            line for line in text.splitlines() if not line.startswith(tuple(DIFFERENCES.get(program, [])))
        ]

    assert comparable(record["stdout"]) == comparable(recording.read_text())


# A scene's one finding (or None), and what it prints (None for anything).
SCENES = {
    "ordering": {
        "interleaved_elements": (None, ""),
        "one_shared_element": ("stream-race", ""),
        "atomics_from_two_streams": (None, ""),
        "default_stream_between": (None, ""),
        "non_blocking_after_memset": ("stream-race", ""),
        "copy_after_non_blocking": ("stream-race", "0\n"),
        "small_upload": ("stream-race warning", ""),
        "event_recorded_too_soon": ("stream-race", ""),
        "order_through_the_host": (None, ""),
        "one_poll_is_no_wait": ("stream-race", "0\n"),
        "wait_for_the_other_stream": ("stream-race", "0\n"),
        "columns_in_two_streams": (None, ""),
        "host_fills_the_other_half": (None, "3 1500 4999\n"),
        "host_fills_one_too_many": ("stream-race", ""),
        "host_reads_what_is_only_read": (None, "0\n"),
        "system_calls_on_guarded_pages": (None, "5000 1 400\n"),
        "file_written_too_soon": ("stream-race", ""),
        "host_polls_a_flag": (None, "7\n"),
        "managed_variable": ("stream-race", "11\n11\n"),
        "registered_memory": ("stream-race", "5002\n1\n"),
        "small_registered_vector": ("stream-race", "0\n"),
        "small_registered_global": ("stream-race", "0\n"),
        "pinned_behind_a_stored_pointer": ("stream-race", "0\n"),
        "read_overtakes_first_write": ("stream-race", ""),
        "freed_in_another_stream": ("stream-race", ""),
        "host_waits_for_a_callback": (None, "8\n"),
        "host_threads": (None, "1275 1275\n"),
        "more_work_than_the_queue_holds": (None, "10000 10000\n"),
        "streams_come_and_go": (None, ""),
        "last_of_many_rounds_unwaited": ("stream-race", ""),
        "last_of_many_chunks_unwaited": ("stream-race", "0\n"),
        "pipeline_with_events": (None, "92160\n"),
        "pipeline_refilled_too_soon": ("stream-race", None),
        "host_atomic_beside_a_kernel": (None, ""),
        "host_swaps_beside_a_kernel": (None, ""),
        "host_swaps_after_a_kernel_ran": (None, ""),
        "host_swaps_beside_plain_writes": ("stream-race", ""),
        "host_reads_after_its_swap": ("stream-race", "0\n"),
        "host_loads_and_stores_atomically": (None, ""),
        "string_between_a_kernels_bytes": (None, "2838\n"),
        "string_printed_too_soon": ("stream-race", "<>\n"),
        "repeated_launch_unwaited": ("stream-race", "0\n"),
        "callback_calls_cuda": ("api-error", ""),
        "managed_set_in_every_way": (None, "12288\n"),
        "managed_half_set": ("uninitialized", ""),
    },
    "failures": {
        "size_probed": (None, ""),
        "size_unchecked": ("api-error", ""),
        "size_fatal": ("api-error", ""),
        "size_seen_as_last_error": (None, "out of memory\n"),
        "devices_probed": (None, "1\n"),
        "peers_probed": (None, "cudaSuccess\n"),
        "block_size_probed": (None, "1024\n"),
        "refused_launch_only_printed": ("api-error", "invalid argument\n"),
        "grid_shrinks_to_nothing": ("api-error", "invalid argument\n"),
        "destroyed_stream": ("api-error", ""),
        "device_called_host": ("api-error", ""),
        "stack_array_overrun": ("out-of-bounds", "0\n"),
        "freed_buffer_uploaded": ("use-after-free", ""),
        "download_into_a_vector_that_grew": ("use-after-free", ""),
        "freed_place_reused_by_a_library": (None, ""),
        "host_frees_twice": ("use-after-free", ""),
        "local_object_deleted": ("crash", ""),
        "vector_overrun": ("out-of-bounds", ""),
        "address_of_host_pointer": ("out-of-bounds", ""),
        "host_pitch_of_the_device": ("out-of-bounds", ""),
        "draw_counted_in_bytes": ("out-of-bounds", ""),
        "draw_into_host_array": ("host-pointer-on-device", ""),
        "overlapping_copy": ("api-error", ""),
        "pinned_given_to_free": ("api-error", ""),
        "managed_overrun_by_one": ("out-of-bounds", ""),
        "managed_sized_in_elements": ("out-of-bounds", ""),
        "managed_after_reset": ("use-after-free", ""),
        "stand_in_as_buffer": (None, "16\n"),
        "stand_in_as_ordinary_global": (None, ""),
        "stand_in_read": ("device-pointer-on-host", "0\n"),
        "stand_in_cleared_between_launches": ("device-pointer-on-host", ""),
        "line_buffer_grown": (None, ""),
        "device_array_saved": ("device-pointer-on-host", ""),
        "kernel_heap_copied": ("api-error", ""),
        "shared_memory_asked_for": (None, "16384\n"),
        "large_round_trip": (None, "1 1\n"),
        "many_managed_nodes": (None, "1\n"),
        "device_pointer_in_library": ("device-pointer-on-host", ""),
        "managed_after_free": ("use-after-free", ""),
        "null_pointer": ("crash", None),
        "stack_overflow": ("crash", ""),
        "host_assertion": ("assert", ""),
        "pending_at_exit": ("out-of-bounds", ""),
        "endless_host_loop": ("hang", ""),
        "endless_memsets": ("hang", ""),
    },
}


def play(culab, program, scene):
    seconds = 0.5 if scene.startswith("endless") else 30
    return culab.check(HERE / f"{program}.cu", "--timeout", seconds, "--", scene)


def marked_line(program, scene):
    lines = (HERE / f"{program}.cu").read_text().splitlines()
    return next(number for number, line in enumerate(lines, 1) if re.search(rf"// .*\b{scene}\b", line))


def lines_of(finding):
    return {location["line"] for location in finding["locations"]}


@pytest.mark.parametrize(
    ("program", "scene"), [(program, scene) for program in SCENES for scene in SCENES[program]]
)
def test_scene(culab, program, scene):
    expected, printed = SCENES[program][scene]
    record = play(culab, program, scene)
    findings = [
        finding
        for finding in record["findings"]
        if finding["severity"] != "note" and finding["kind"] != "leak"
    ]
    assert [f"{finding['kind']} {finding['severity']}".removesuffix(" error") for finding in findings] == (
        [expected] if expected else []
    )
    assert printed is None or record["stdout"] == printed
    if expected:
        assert marked_line(program, scene) in lines_of(findings[0])
    else:
        assert record["verdict"] == "pass"


def test_findings_outlive_a_killed_program(culab):
    findings = {
        finding["kind"]: finding for finding in play(culab, "failures", "killed_outright")["findings"]
    }
    assert marked_line("failures", "killed_outright") in lines_of(findings["out-of-bounds"])


def test_a_size_that_only_the_simulator_lacks_is_no_verdict(culab):
    run = culab("check", "--backend", "sim", HERE / "failures.cu", "--", "more_than_the_simulator_has")
    assert run.returncode == 3
    assert "simulated card's" in run.stdout + run.stderr
