#include "student/workspace.h"

#include "student/ledger.h"

#include <errno.h>

struct workspace *workspace_open(const char *folder, GError **error)
{
    g_autoptr(Workspace) workspace = g_new0(struct workspace, 1);
    workspace->folder = g_canonicalize_filename(folder, nullptr);
    return ledger_read(workspace, error) ? g_steal_pointer(&workspace) : nullptr;
}

bool workspace_find(struct workspace **workspace, GError **error)
{
    g_autofree char *folder = g_get_current_dir();
    *workspace = nullptr;
    for (char *end = strchr(folder, '\0'); end; end = strrchr(folder, '/')) {
        *end = '\0';
        g_autofree char *ledger = g_strconcat(folder, "/" LEDGER_FILE, nullptr);
        if (g_file_test(ledger, G_FILE_TEST_EXISTS))
            return (*workspace = workspace_open(*folder ? folder : "/", error)) != nullptr;
    }
    return true;
}

void workspace_free(struct workspace *workspace)
{
    json_decref(workspace->ledger);
    g_free(workspace->folder);
    g_free(workspace);
}

bool workspace_reload(struct workspace *workspace, GError **error)
{
    return ledger_read(workspace, error);
}

bool workspace_adopt(struct workspace *workspace, const struct course *course, GError **error)
{
    g_autofree char *own = g_build_filename(workspace->folder, ".culab", nullptr);
    if (!g_utf8_validate(course->folder, -1, nullptr))
        return fail(error, STATUS_USAGE, "the course's path is not UTF-8: %s", course->folder);
    if (g_mkdir_with_parents(own, 0777) != 0)
        return fail(error, errno == ENOTDIR ? STATUS_USAGE : STATUS_CANNOT,
                    "cannot make the workspace %s: %s", workspace->folder, g_strerror(errno));
    if (!ledger_begin(workspace, error))
        return false;
    json_object_set_new(workspace->ledger, "course",
                        course->built_in ? json_null() : json_string(course->folder));
    return ledger_end(workspace, true, error);
}

const char *workspace_course(const struct workspace *workspace)
{
    return workspace ? json_string_value(json_object_get(workspace->ledger, "course")) : nullptr;
}

static bool has_passed(const struct workspace *workspace, const struct lab *lab)
{
    return json_is_true(json_object_get(ledger_get(workspace, "labs", lab->name), "passed"));
}

enum lab_state workspace_state(const struct workspace *workspace, const struct lab *lab)
{
    return has_passed(workspace, lab) ? LAB_PASSED : workspace_edited(workspace, lab) ? LAB_STARTED : LAB_NEW;
}

const char *lab_state_name(enum lab_state state)
{
    static const char *const names[] = {"new", "started", "passed"};
    return names[state];
}

static json_t *lab_entry(struct workspace *workspace, const struct lab *lab)
{
    return ledger_table(ledger_table(workspace->ledger, "labs"), lab->name);
}

bool workspace_record(struct workspace *workspace, const struct lab *lab, bool passed, GError **error)
{
    if (!ledger_begin(workspace, error))
        return false;
    json_object_set_new(lab_entry(workspace, lab), "passed", json_boolean(passed));
    json_object_set_new(workspace->ledger, "current", json_string(lab->name));
    return ledger_end(workspace, true, error);
}

unsigned workspace_hints(const struct workspace *workspace, const struct lab *lab)
{
    json_int_t hints = json_integer_value(json_object_get(ledger_get(workspace, "labs", lab->name), "hints"));
    return (unsigned)CLAMP(hints, 0, INT_MAX);
}

bool workspace_take_hint(struct workspace *workspace, const struct lab *lab, unsigned available,
                         GError **error)
{
    if (!ledger_begin(workspace, error))
        return false;
    unsigned shown = workspace_hints(workspace, lab);
    json_object_set_new(lab_entry(workspace, lab), "hints", json_integer(MIN(shown + 1, available)));
    return ledger_end(workspace, true, error);
}

static const struct lab *working_lab(const GPtrArray *labs, const char *name, unsigned *index)
{
    for (*index = 0; *index < labs->len; ++*index) {
        const struct lab *lab = labs->pdata[*index];
        if (lab->settings && g_strcmp0(lab->name, name) == 0)
            return lab;
    }
    return nullptr;
}

const struct lab *workspace_next(const struct workspace *workspace, const GPtrArray *labs,
                                 const struct lab *lab)
{
    unsigned index, start = lab && working_lab(labs, lab->name, &index) ? index + 1 : 0;
    for (unsigned i = 0; i < labs->len; i++) {
        const struct lab *next = labs->pdata[(start + i) % labs->len];
        if (next->settings && !has_passed(workspace, next))
            return next;
    }
    return nullptr;
}

const struct lab *workspace_current(const struct workspace *workspace, const GPtrArray *labs)
{
    unsigned index;
    const char *name = json_string_value(json_object_get(workspace->ledger, "current"));
    const struct lab *current = working_lab(labs, name, &index);
    current = current ? current : workspace_next(workspace, labs, nullptr);
    const struct lab *first = labs->len ? labs->pdata[0] : nullptr;
    return current ? current : first && first->settings ? first : nullptr;
}
