#include "grade/publish.h"

#include "base/nearest.h"
#include "grade/page.h"
#include "grade/plain.h"
#include "grade/sheet.h"

bool exports_known(char *const *wanted, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const struct export *export = exports; export->name; export++)
        g_strv_builder_add(builder, export->name);
    g_auto(GStrv) names = g_strv_builder_end(builder);
    for (; wanted && *wanted; wanted++) {
        g_autofree char *hint = nearest_hint(*wanted, (const char *const *)names);
        if (!g_strv_contains((const char *const *)names, *wanted))
            return fail(error, STATUS_USAGE, "there is no export '%s'%s", *wanted, hint);
    }
    return true;
}

static bool write_text(const struct records *records, const char *relative, const char *text, GError **error)
{
    g_autofree char *path = g_build_filename(records->folder, relative, nullptr);
    return file_update(path, text, strlen(text), error);
}

static bool write_tables(const struct records *records, GError **error)
{
    g_autoptr(GString) grades = g_string_new("student,lab,status,score,max_score\n");
    g_autoptr(GString) details =
        g_string_new("student,lab,status,late,remarks,file,source,lab_version,backend\n");
    for (unsigned i = 0; i < records->grades->len; i++) {
        const struct grade *grade = records->grades->pdata[i];
        const char *status = grade_status_name(grade_status(grade));
        g_autofree char *remarks = grade_remarks(grade);
        struct points_text score = points_text(grade_score(grade)), max_score = points_text(grade->max_score);
        PLAIN_ROW(grades, grade->student, grade->lab, status,
                  grade_status(grade) == GRADE_GRADED ? score.text : nullptr, max_score.text);
        PLAIN_ROW(details, grade->student, grade->lab, status, grade->late ? "yes" : "no", remarks,
                  grade->file, grade->basis.source, grade->basis.lab_version, grade->basis.backend);
    }
    return write_text(records, "grades.csv", grades->str, error) &&
           write_text(records, "details.csv", details->str, error);
}

static bool write_sheet(const struct records *records, const struct sheet *sheet, char *const *wanted,
                        GError **error)
{
    g_autofree char *name = plain_file_name(sheet->student);
    for (const struct export *export = exports; export->name; export++) {
        g_autofree char *folder = g_build_filename(records->folder, export->name, nullptr);
        bool asked = wanted && g_strv_contains((const char *const *)wanted, export->name);
        if (!asked && !g_file_test(folder, G_FILE_TEST_IS_DIR))
            continue;
        g_autofree char *path = g_build_filename(export->name, name, export->file, nullptr);
        g_autofree char *text = export->write(sheet);
        if (!write_text(records, path, text, error))
            return false;
    }
    g_autofree char *path = feedback_path(sheet->student), *feedback = sheet_feedback(sheet);
    return write_text(records, path, feedback, error);
}

bool publish(const struct records *records, char *const *wanted, GError **error)
{
    g_autofree char *page = class_page(records);
    bool written = write_tables(records, error) && write_text(records, "index.html", page, error);
    for (unsigned next = 0; written && next < records->grades->len;) {
        struct sheet sheet = sheet_read(records, &next);
        written = write_sheet(records, &sheet, wanted, error);
        sheet_clear(&sheet);
    }
    return written;
}
