#include "judge/compare.h"
#include "worker/execute.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static enum element_state state_of(enum culab_type type, const void *expected, const void *actual,
                                   struct tolerance tolerance)
{
    struct culab_argument declared = {
        .name = "out", .role = CULAB_OUTPUT, .type = type, .shape = culab_scalar()};
    g_autoptr(GBytes) bytes = g_bytes_new(expected, element_size(type));
    struct trial trial = {
        .arguments = {{.declared = declared}}, .values = {bytes}, .unwritten_byte = UNWRITTEN_BYTE};
    struct output *output = compare_argument(&trial, 0, g_memdup2(actual, element_size(type)), tolerance);
    enum element_state state = output->states[0];
    assert_int_equal(output->wrong_count, state != ELEMENT_MATCHES);
    output_free(output);
    return state;
}

static bool floats_match(float expected, float actual, double absolute, double relative)
{
    return state_of(CULAB_F32, &expected, &actual, (struct tolerance){absolute, relative, false}) ==
           ELEMENT_MATCHES;
}

static void reals_match_within_both_tolerances(void **)
{
    assert_true(floats_match(100, 101.5F, 0.5, 0.01));
    assert_false(floats_match(100, 101.6F, 0.5, 0.01));
    assert_true(floats_match(0.0F, -0.0F, 0, 0));
    assert_true(floats_match(INFINITY, INFINITY, 0, 0));
    assert_false(floats_match(INFINITY, 1, 0, 1));
    assert_false(floats_match(1, NAN, 1e30, 1e30));
}

static void no_tolerance_admits_an_unwritten_value_or_a_wrong_integer(void **)
{
    struct tolerance any = {1e30, 1e30, true};
    uint64_t unwritten, big = UINT64_MAX, nearly = UINT64_MAX - 1;
    memset(&unwritten, UNWRITTEN_BYTE, sizeof unwritten);
    assert_int_equal(state_of(CULAB_F32, &(float){1}, &unwritten, any), ELEMENT_UNWRITTEN);
    assert_int_equal(state_of(CULAB_U8, &unwritten, &unwritten, any), ELEMENT_MATCHES);
    assert_int_equal(state_of(CULAB_U64, &big, &nearly, any), ELEMENT_DIFFERS);
}

static bool prints(const char *expected, const char *text)
{
    g_autoptr(GString) printed = g_string_new(text);
    return texts_match(expected, printed, (struct tolerance){1e-3, 0, false});
}

static void text_matches_but_for_line_ends_and_rounding(void **)
{
    assert_true(prints("sum 1.5000\nn 3\n", "sum 1.5004 \r\nn 3"));
    assert_false(prints("sum 1.5000\n", "sum 1.5100\n"));
    assert_false(prints("sum 1.5000\n", "sum nan\n"));
    assert_false(prints("n 3\n", "n 30\n"));
    assert_false(prints("n 3\n", ""));
}

static void lines_may_come_in_any_order_but_each_must_come(void **)
{
    struct tolerance tolerance = {1e-3, 0, true};
    g_autoptr(GString) printed = g_string_new("b\n1.9999 y\nb\n2.0000 x\n");
    assert_true(texts_match("1.9999 x\n2.0000 y\nb\nb\n", printed, tolerance));
    assert_false(texts_match("1.9999 x\n2.0000 y\nb\n", printed, tolerance));
    assert_false(texts_match("1.9999 x\n2.0000 y\n2.0000 y\nb\n", printed, tolerance));
    assert_false(prints("a\nb\n", "b\na\n"));
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reals_match_within_both_tolerances),
        cmocka_unit_test(no_tolerance_admits_an_unwritten_value_or_a_wrong_integer),
        cmocka_unit_test(text_matches_but_for_line_ends_and_rounding),
        cmocka_unit_test(lines_may_come_in_any_order_but_each_must_come),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
