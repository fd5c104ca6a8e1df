#include "base/descriptor.h"
#include "worker/process.h"

#include <setjmp.h>
#include <stdarg.h>
#include <sys/wait.h>
#include <unistd.h>

/* cmocka has a `fail` of its own. */
#include <cmocka.h>

#define SHELL(script) ((const char *[]){"sh", "-c", script, nullptr})

static void expect(struct process_spec spec, enum process_end end, const char *out)
{
    struct process_result result;
    assert_true(process_run(&spec, &result, nullptr));
    if (result.end != end || (out && !g_str_equal(result.out->str, out)))
        fail_msg("ended as %d, printing '%s' and '%s'", result.end, result.out->str, result.err->str);
    process_result_clear(&result);
}

static void captures_output_and_status(void **)
{
    struct process_result result;
    assert_true(
        process_run(&(struct process_spec){.argv = SHELL("echo a; echo b >&2; exit 7")}, &result, nullptr));
    assert_int_equal(result.end, PROCESS_EXITED);
    assert_int_equal(result.code, 7);
    assert_string_equal(result.out->str, "a\n");
    assert_string_equal(result.err->str, "b\n");
    process_result_clear(&result);
    expect((struct process_spec){.argv = SHELL("kill -SEGV $$")}, PROCESS_SIGNALLED, "");
}

static void names_a_program_that_cannot_start(void **)
{
    g_autoptr(GError) missing = nullptr;
    g_autoptr(GError) no_folder = nullptr;
    assert_null(
        process_start(&(struct process_spec){.argv = (const char *[]){"no-such", nullptr}}, &missing));
    assert_non_null(strstr(missing->message, "no-such"));
    assert_null(
        process_start(&(struct process_spec){.argv = SHELL(":"), .directory = "/no/such"}, &no_folder));
    assert_non_null(no_folder);
}

static void passes_only_the_given_descriptors(void **)
{
    int input = memory_file_new("in ", 3, nullptr), extra = memory_file_new("extra", 5, nullptr);
    int inheritable = dup2(extra, 9);
    expect((struct process_spec){.argv = SHELL("cat; cat <&3; test -e /proc/self/fd/9 && echo leaked"),
                                 .input = &input,
                                 .descriptors = &extra,
                                 .descriptor_count = 1},
           PROCESS_EXITED, "in extra");
    close(input);
    close(extra);
    close(inheritable);
}

static void stops_at_each_limit(void **)
{
    expect((struct process_spec){.argv = SHELL("while :; do :; done"), .limits.seconds = 0.05},
           PROCESS_TIME_LIMIT, "");
    expect((struct process_spec){.argv = SHELL("yes"), .limits.output_bytes = 3}, PROCESS_OUTPUT_LIMIT,
           "y\ny");
    expect((struct process_spec){.argv = SHELL("printf abc"), .limits.output_bytes = 3}, PROCESS_EXITED,
           "abc");
}

static void counts_sleep_only_when_asked(void **)
{
    expect((struct process_spec){.argv = SHELL("sleep 0.2"), .limits.seconds = 0.1}, PROCESS_EXITED, "");
    expect((struct process_spec){.argv = SHELL("sleep 20"), .limits.seconds = 0.1, .sleep_counts = true},
           PROCESS_TIME_LIMIT, "");
}

static void charges_each_sharer_its_part(void **)
{
    atomic_uint sharers = 49;
    struct process_spec spec = {
        .argv = SHELL("sleep 0.4"), .limits.seconds = 0.1, .sleep_counts = true, .sharers = &sharers};
    expect(spec, PROCESS_EXITED, "");
    assert_int_equal(sharers, 49);
    sharers = 1;
    spec.argv = SHELL("while :; do :; done");
    expect(spec, PROCESS_TIME_LIMIT, "");
}

static void a_killed_runner_leaves_no_grandchild(void **)
{
    int held[2];
    assert_int_equal(pipe(held), 0);
    pid_t runner = fork();
    if (runner == 0) {
        expect((struct process_spec){.argv = SHELL("(printf a; sleep 20; printf b) >&3 & wait"),
                                     .descriptors = &held[1],
                                     .descriptor_count = 1},
               PROCESS_EXITED, nullptr);
        _exit(0);
    }
    close(held[1]);
    char byte;
    assert_int_equal(read(held[0], &byte, 1), 1);
    kill(runner, SIGKILL);
    assert_int_equal(read(held[0], &byte, 1), 0);
    waitpid(runner, nullptr, 0);
    close(held[0]);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(captures_output_and_status),
        cmocka_unit_test(names_a_program_that_cannot_start),
        cmocka_unit_test(passes_only_the_given_descriptors),
        cmocka_unit_test(stops_at_each_limit),
        cmocka_unit_test(counts_sleep_only_when_asked),
        cmocka_unit_test(charges_each_sharer_its_part),
        cmocka_unit_test(a_killed_runner_leaves_no_grandchild),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
