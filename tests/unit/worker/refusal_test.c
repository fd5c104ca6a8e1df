/* Kernels that cannot confine, imitated with filters on this test's own process. A filter cannot be taken
 * back, so each test fails an earlier step than the one before. */
#include "worker/process.h"

#include <errno.h>
#include <seccomp.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void expect_refusal(int call, int error_number, const char *message)
{
    scmp_filter_ctx context = seccomp_init(SCMP_ACT_ALLOW);
    assert_int_equal(seccomp_rule_add(context, SCMP_ACT_ERRNO(error_number), call, 0), 0);
    assert_int_equal(seccomp_load(context), 0);
    seccomp_release(context);

    g_autoptr(GError) error = nullptr;
    struct process_spec spec = {.argv = (const char *[]){"true", nullptr},
                                .confinement = &(struct confinement){}};
    assert_null(process_start(&spec, &error));
    assert_int_equal(error_status(error), STATUS_CANNOT);
    assert_true(g_pattern_match_simple(message, error->message));
}

static void too_many_sandboxes_are_named(void **)
{
    if (!confinement_available(nullptr))
        skip();
    expect_refusal(SCMP_SYS(landlock_restrict_self), E2BIG, "cannot confine *true: *Landlock sandboxes*");
}

static void nothing_runs_with_a_rule_missing(void **)
{
    if (!confinement_available(nullptr))
        skip();
    expect_refusal(SCMP_SYS(landlock_add_rule), ENOMEM, "cannot confine *true: Cannot allocate memory");
}

static void nothing_runs_unconfined_instead(void **)
{
    expect_refusal(SCMP_SYS(landlock_create_ruleset), ENOSYS,
                   "*Landlock is missing. Use Linux 5.13 or later*");
}

int main()
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(too_many_sandboxes_are_named),
                                       cmocka_unit_test(nothing_runs_with_a_rule_missing),
                                       cmocka_unit_test(nothing_runs_unconfined_instead)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
