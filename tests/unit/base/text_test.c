#include "base/text.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void expect(char *text, const char *expected)
{
    assert_string_equal(text, expected);
    g_free(text);
}

static void controls_become_text(void **)
{
    expect(text_safe("\033[2J\a", -1), "\\x1b[2J\\x07");
    expect(text_safe("a\0b", 3), "a\\x00b");
    expect(text_safe("\xc2\x9b \x9b \xff \xe2\x82", -1), "\\x9b \\x9b \\xff \\xe2\\x82");
    expect(text_safe("x\xe2\x80\xa8", -1), "x\\u2028");
    expect(text_safe("over\rwritten\r\nnext\r", -1), "over\\x0dwritten\nnext\\x0d");
}

static void ordinary_text_stays(void **)
{
    expect(text_safe("é 漢 ✓\n", -1), "é 漢 ✓\n");
    expect(text_safe("a\tb\n\tc", -1), "a   b\n    c");
}

static void width_counts_columns(void **)
{
    assert_int_equal(text_width("e\xcc\x81漢"), 3);
    expect(text_fit("漢字漢字", 6), "漢字…");
    expect(text_fit("abc", 3), "abc");
    expect(text_fit("abc", 0), "");
}

static void wraps_at_spaces_or_anywhere(void **)
{
    g_auto(GStrv) lines = text_wrap("one two three\n\nunbreakable", 7);
    expect(g_strjoinv("|", lines), "one two|three||unbreak|able");
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(controls_become_text),
        cmocka_unit_test(ordinary_text_stays),
        cmocka_unit_test(width_counts_columns),
        cmocka_unit_test(wraps_at_spaces_or_anywhere),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
