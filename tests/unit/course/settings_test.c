#include "course/settings.h"

#include <setjmp.h>
#include <stdarg.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cmocka.h>

static const char clean[] =
    "[lab]\ntitle = Café #2; or not\npoints = 7.5\ngraded = yes\nexpect = race, mismatch\n"
    "[params]\nn = 40\n[run]\nseed = 12\n[case.a]\n[case.b]\nn = 5\nbudget.launches = 2\n";

/* Saves the text in an encoding, after a byte-order mark, and reads that file. */
static bool read_as(const char *encoding, const char *text, GPtrArray *entries, GError **error)
{
    g_autofree char *marked = g_strconcat("\uFEFF", text, nullptr);
    size_t size;
    g_autofree char *bytes = g_convert(marked, -1, encoding, "UTF-8", nullptr, &size, nullptr);
    int file = memfd_create("settings", 0);
    assert_int_equal(write(file, bytes, size), size);
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", file);
    bool read = ini_read(path, entries, error);
    close(file);
    return read;
}

/* `encoding` may be null. */
static struct settings *parse(const char *text, const char *encoding, const char *assignment, GError **error)
{
    g_autoptr(GPtrArray) file = ini_entries_new();
    g_autoptr(GPtrArray) command = ini_entries_new();
    if (!(encoding ? read_as(encoding, text, file, error)
                   : ini_read_text("x.ini", text, strlen(text), file, error)) ||
        (assignment && !ini_read_assignment(assignment, command, error)))
        return nullptr;
    return settings_new((const GPtrArray *[]){nullptr, file, nullptr, command}, error);
}

/* The settings as text, or the error's message. */
static char *meaning(const char *text, const char *encoding, const char *assignment)
{
    g_autoptr(GError) error = nullptr;
    struct settings *settings = parse(text, encoding, assignment, &error);
    if (!settings) {
        assert_int_equal(error_status(error), STATUS_USAGE);
        return g_strdup(error->message);
    }
    char *written = settings_text(settings, false);
    settings_free(settings);
    return written;
}

static void expect_part(const char *text, const char *assignment, const char *part)
{
    g_autofree char *found = meaning(text, nullptr, assignment);
    if (!strstr(found, part))
        fail_msg("'%s' lacks '%s'", found, part);
}

static void files_as_people_save_them_mean_the_same(void **)
{
    g_autofree char *padding = g_strnfill(199, 'x');
    g_autofree char *long_comment = g_strconcat("\n;", padding + 1, "points=100\n", nullptr);
    g_autofree char *long_tail = g_strconcat(" ; ", padding, padding, "\n", nullptr);
    const char *const changes[][2] = {
        {"\n", "\r\n"},
        {"\n", "\r"},
        {"\n", "\n    "},
        {"\n", "\n\t"},
        {"\n", " ; note\n"},
        {"\n", "\t# note\n"},
        {"\n", " // note\n"},
        {"\n", "\u00A0\n\n"},
        {"\n", long_comment},
        {"\n", long_tail},
        {"\n", "\n; caf\xE9\n"},
        {" = ", ":"},
        {"[lab]", "\uFEFF[ LAB ]"},
        {"n = 40", "N = \"40\""},
        {"n = 40", "n = 4e1;"},
        {"7.5", "7,5"},
        {"7.5", "7.5f#note"},
        {"yes", "'TRUE'"},
        {"= 12", "= “12” ; x"},
        {"race, ", "Race;"},
        {"= 12", "= 12; the seed"},
        {"= 12", "= 12#1"},
        {"n = 40", "n = +40"},
        {"n = 40", "n = 0x28"},
        {" = ", "\t=\t"},
        {"]\n", "];note\n"},
        {"[case.b]", "[Case.B]"},
        {"[run]", "[lab]\n[run]"},
        {"= 2\n", "= 2"},
    };
    g_autofree char *expected = meaning(clean, nullptr, nullptr);
    assert_non_null(strstr(expected, "title = Café #2; or not\n"));
    for (unsigned i = 0; i < G_N_ELEMENTS(changes); i++) {
        g_autoptr(GString) text = g_string_new(clean);
        assert_true(g_string_replace(text, changes[i][0], changes[i][1], 0));
        const char *encodings[] = {nullptr, "UTF-8", "UTF-16LE", "UTF-16BE"};
        for (unsigned e = 0; e < (g_utf8_validate(text->str, -1, nullptr) ? G_N_ELEMENTS(encodings) : 1);
             e++) {
            g_autofree char *found = meaning(text->str, encodings[e], nullptr);
            assert_string_equal(found, expected);
        }
    }
}

static void a_long_value_is_kept_whole_and_lines_stay_true(void **)
{
    g_autofree char *title = g_strnfill(5000, 'x');
    g_autofree char *text = g_strconcat("[lab]\ntitle = ", title, "\n", nullptr);
    g_autofree char *wrong = g_strconcat(text, "pionts = 1\n", nullptr);
    expect_part(text, nullptr, title);
    expect_part(wrong, nullptr, "x.ini:3: unknown [lab] key 'pionts'; did you mean 'points'?");
}

static void faults_name_their_line_and_cause(void **)
{
    const char *const faults[][2] = {
        {"[lab]\npoints = 1\n\n[LAB]\nPoints = 1\n",
         "x.ini:5: duplicate key 'points' in [lab], first set on line 2"},
        {"[tolerence]\n", "x.ini:1: unknown section 'tolerence'; did you mean 'tolerance'?"},
        {"[lab]\nseed = 1\n", "it belongs in [run]"},
        {"[lab]\nexpect = rase\n", "x.ini:2: unknown expectation 'rase'; did you mean 'race'?"},
        {"[params]\nblock = 1\n[case.a]\nblok = 2\n",
         "x.ini:4: unknown [case.a] key 'blok'; did you mean 'block'?"},
        {"[budget]\nsector_ration = 1\n", "did you mean 'sector_ratio'?"},
        {"[case.a]\nbackend = gpo\n", "did you mean 'gpu'?"},
        {"[lab]\ngraded = yess\n", "did you mean 'yes'?"},
        {"[params]\nn = 1,000\n", "x.ini:2: the comma in '1,000' could mark thousands or decimals"},
        {"[params]\nn = 10 000\n", "needs a number"},
        {"[params]\nn = 1;2\n", "needs a number"},
        {"[params]\nn = nan\n", "needs a number"},
        {"[params]\nn =\n", "needs a number"},
        {"[limits]\nmemory_mb = 100.5\n", "needs a whole number"},
        {"[tolerance]\nabsolute = -1\n", "must be from 0"},
        {"n = 1\n", "x.ini:1: 'n' stands before any [section]"},
        {"[limits]\nmemory_mb = 16.000\n", "needs a whole number"},
        {"[case.a ;b]\n", "x.ini:1: a section's name cannot hold a ';'"},
        {"[lab\npoints = 1\n", "x.ini:1: this section's heading lacks its ']'"},
        {"[lab] points = 1\n", "text follows the ']'"},
        {"[lab]\ntitle = a\n  b\n", "x.ini:3: expected 'key = value'"},
        {"[lab]\ntitle = \"a\n", "never closed"},
        {"[lab]\ntitle = caf\xE9\n", "x.ini:2: this line is not UTF-8"},
        {"[case.0123456789012345678901234567890123456789012345]\n", "1 to 49 bytes"},
    };
    for (unsigned i = 0; i < G_N_ELEMENTS(faults); i++)
        expect_part(faults[i][0], nullptr, faults[i][1]);
}

static void the_command_line_wins_in_every_case(void **)
{
    expect_part(clean, "params.n=9", "[params]\nn = 9\n\n[case.a]\n\n[case.b]\nbudget.launches = 2\n");
    expect_part(clean, "case.b.budget.launches=3", "[case.b]\nn = 5\nbudget.launches = 3\n");
    expect_part(clean, "params.m=9", "--set params.m=9: unknown [params] key 'm'; did you mean 'n'?");
    expect_part(clean, "case.c.n=9", "unknown case 'c'");
    expect_part(clean, "n=9", "expected SECTION.KEY=VALUE");
}

static void too_many_cases_are_refused(void **)
{
    g_autoptr(GString) text = g_string_new(nullptr);
    for (unsigned i = 0; i <= MAX_CASES; i++)
        g_string_append_printf(text, "[case.c%u]\n", i);
    expect_part(text->str, nullptr, "x.ini:65: a lab may have at most 64 cases");
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_as_people_save_them_mean_the_same),
        cmocka_unit_test(a_long_value_is_kept_whole_and_lines_stay_true),
        cmocka_unit_test(faults_name_their_line_and_cause),
        cmocka_unit_test(the_command_line_wins_in_every_case),
        cmocka_unit_test(too_many_cases_are_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
