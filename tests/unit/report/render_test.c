/* Seeded random results, with hostile text everywhere, through all three renderers. */
#include "base/text.h"
#include "report/report.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static const char hostile[] = "<b id=x>&\033[31m'\"\xff 漢字";

static int below(GRand *random, int end)
{
    return g_rand_int_range(random, 0, end);
}

static char *random_text(GRand *random, int most_words, const char *separators)
{
    GString *text = g_string_new(nullptr);
    for (int words = below(random, most_words); words > 0; words--) {
        g_string_append(text, below(random, 4) ? "some_word" : hostile);
        g_string_append_c(text, separators[below(random, (int)strlen(separators))]);
    }
    return g_string_free(text, false);
}

static GBytes *random_bytes(GRand *random, size_t size)
{
    guint8 *bytes = g_malloc(size);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (guint8)below(random, 256);
    return g_bytes_new_take(bytes, size);
}

/* Both variants declare an output alike, from the same `seed`. */
static struct output *random_output(GRand *random, guint32 seed)
{
    g_autoptr(GRand) shared = g_rand_new_with_seed(seed);
    struct output *output = g_new0(struct output, 1);
    const struct culab_shape shapes[] = {culab_scalar(), culab_vector(below(shared, 10)),
                                         culab_vector(below(shared, 3000)),
                                         culab_grid(below(shared, 20), below(shared, 90))};
    output->name = g_strdup(hostile);
    output->role = CULAB_OUTPUT;
    output->type = (enum culab_type)below(shared, CULAB_F64 + 1);
    output->shape = shapes[below(shared, 4)];
    output->symbols = below(shared, 3) ? nullptr : g_strdup("-1=o 0=漢 1=\033");
    size_t length = output_length(output), size = length * element_size(output->type);
    output->expected = random_bytes(shared, size);
    if (!below(random, 5))
        return output;
    output->actual = random_bytes(random, size);
    output->states = g_malloc0(length + 1);
    for (size_t i = 0, rarity = 1 + below(random, 2) * below(random, 900); i < length; i++) {
        output->states[i] = below(random, (int)rarity) ? ELEMENT_MATCHES : (uint8_t)below(random, 3);
        output->wrong_count += output->states[i] != ELEMENT_MATCHES;
        output->unwritten_count += output->states[i] == ELEMENT_UNWRITTEN;
    }
    return output;
}

static json_t *random_picture(GRand *random)
{
    json_t *items = json_array();
    for (int i = below(random, 40); i > 0; i--) {
        json_int_t offset =
            (json_int_t)((guint64)g_rand_int(random) << below(random, 33)) >> below(random, 40);
        json_array_append_new(items, json_pack("{si sI sb ss ss ss si}", "thread", i, "offset", offset, "bad",
                                               i % 2, "who", i % 2 ? "<b id=x>" : "b", "action", "<b id=x>",
                                               "file", "a.cu", "line", i));
    }
    return json_pack("{ss ss si si sO so}", "type", below(random, 2) ? "race" : "access", "name", "<b id=x>",
                     "size", below(random, 999), "width", below(random, 17), "lanes", items, "events", items);
}

static struct finding *random_finding(GRand *random)
{
    g_autofree char *text = random_text(random, 20, "  _");
    struct finding *finding = finding_new((enum finding_kind)below(random, FINDING_KINDS),
                                          (enum severity)below(random, 3), "%s", text);
    for (int i = below(random, 4); i > 0; i--) {
        const char *file = g_intern_string(below(random, 4) ? "a.cu" : text);
        finding_locate(finding, (struct place){file, below(random, 6), below(random, 200)}, "%s", text);
    }
    finding_note(finding, "%s", text);
    finding_help(finding, "%s", text);
    finding->picture = random_picture(random);
    return finding;
}

static struct variant_result *random_variant(GRand *random, const char *name, guint32 seed)
{
    struct variant_result *variant = variant_result_new(name, "a.cu");
    variant->text = random_text(random, 60, "      \t_\n");
    for (unsigned i = 0; i <= seed % 3; i++) {
        struct case_result *run = case_result_new(hostile, BACKEND_SIM);
        g_autofree char *printed = random_text(random, 60, " _\n");
        run->parameters = random_text(random, 12, " ");
        run->execution.ending = (enum ending)below(random, ENDING_STALLED + 1);
        g_string_append(run->execution.printed, printed);
        run->expected_text = random_text(random, 60, " _\n");
        run->text_differs = below(random, 2);
        g_ptr_array_add(run->outputs, random_output(random, seed + i));
        for (int count = below(random, 3); count > 0; count--)
            findings_add(run->execution.findings, random_finding(random));
        variant_result_add(variant, run);
    }
    return variant;
}

static struct result *random_result(guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    struct result *result = result_new("lab", BACKEND_SIM);
    result->title = g_strdup(hostile);
    g_ptr_array_add(result->variants, random_variant(random, "buggy", seed));
    if (seed % 4)
        g_ptr_array_add(result->variants, random_variant(random, "fixed", seed));
    return result;
}

static void text_fits_and_is_inert(void **)
{
    for (guint32 seed = 0; seed < 400; seed++) {
        g_autoptr(Result) result = random_result(seed);
        unsigned columns = seed % 2 ? 80 : 60 + seed % 140;
        g_autofree char *text = report_text(result, (struct screen){columns, false});
        assert_true(g_utf8_validate(text, -1, nullptr));
        assert_null(strchr(text, '\033'));
        g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
        for (char **line = lines; *line; line++)
            if (text_width(*line) > columns)
                fail_msg("seed %u: wider than %u columns:\n%s", seed, columns, *line);
    }
}

static void colour_changes_no_word(void **)
{
    g_autoptr(GRegex) style = g_regex_new("\033\\[[0-9;]*m| ", 0, 0, nullptr);
    for (guint32 seed = 0; seed < 20; seed++) {
        g_autoptr(Result) result = random_result(seed);
        char *words[2];
        for (int colour = 0; colour < 2; colour++) {
            g_autofree char *text = report_text(result, (struct screen){80, colour});
            assert_int_equal(strchr(text, '\033') != nullptr, colour);
            words[colour] = g_regex_replace_literal(style, text, -1, 0, "", 0, nullptr);
        }
        assert_string_equal(words[0], words[1]);
        g_free(words[0]);
        g_free(words[1]);
    }
}

static void page_and_json_hold_any_text(void **)
{
    for (guint32 seed = 0; seed < 60; seed++) {
        g_autoptr(Result) result = random_result(seed);
        g_autofree char *page = report_html(result);
        assert_null(strstr(page, "<b id=x>"));
        assert_non_null(strstr(page, "&lt;b id=x&gt;"));
        json_t *json = report_json(result);
        json_t *first = json_array_get(json_object_get(json, "variants"), 0);
        assert_int_equal(json_array_size(json_object_get(first, "cases")), seed % 3 + 1);
        json_decref(json);
    }
}

static void hidden_cases_show_no_data(void **)
{
    g_autoptr(Result) result = result_new("lab", BACKEND_SIM);
    struct variant_result *variant = variant_result_new("yours", nullptr);
    struct case_result *run = case_result_new("large", BACKEND_SIM);
    run->hidden = true;
    run->parameters = g_strdup("n=SECRET");
    run->expected_text = g_strdup("SECRET");
    g_string_append(run->execution.printed, "SECRET");
    findings_add(run->execution.findings, finding_new(FINDING_RACE, SEVERITY_ERROR, "SECRET"));
    variant_result_add(variant, run);
    g_ptr_array_add(result->variants, variant);

    json_t *json = report_json(result);
    char *views[] = {report_text(result, (struct screen){80, false}), report_html(result),
                     json_dumps(json, 0)};
    for (unsigned i = 0; i < G_N_ELEMENTS(views); i++) {
        assert_non_null(strstr(views[i], "error: race"));
        assert_null(strstr(views[i], "SECRET"));
        g_free(views[i]);
    }
    json_decref(json);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_fits_and_is_inert),
        cmocka_unit_test(colour_changes_no_word),
        cmocka_unit_test(page_and_json_hold_any_text),
        cmocka_unit_test(hidden_cases_show_no_data),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
