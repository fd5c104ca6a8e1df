#include "sim/device/sites.h"

#include "base/paths.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { PLACES_KEPT = 1 << 16 };

struct sites {
    const char *object;
    int fd; /* -1 until the object is opened */
    Dwarf *dwarf;
    GHashTable *places; /* from site to struct place */
};

struct sites *sites_new(const char *object)
{
    struct sites *sites = g_new(struct sites, 1);
    *sites = (struct sites){
        .object = object, .fd = -1, .places = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free)};
    return sites;
}

void sites_free(struct sites *sites)
{
    dwarf_end(sites->dwarf);
    if (sites->fd >= 0)
        close(sites->fd);
    g_hash_table_unref(sites->places);
    g_free(sites);
}

static bool is_system_header(const char *file)
{
    static const char *const marks[] = {"/include/c++/", "/lib/clang/", "/include/culab/", "/culab/headers/"};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        if (strstr(file, marks[i]))
            return true;
    return g_str_has_prefix(file, "/usr/include/") || strcmp(file, "<culab>") == 0;
}

static struct place make_place(const char *file, uint64_t line, uint64_t column)
{
    /* libdw puts the compiler's folder, which is ".", before the name that findings use. */
    file = file ? path_skip_dots(file) : nullptr;
    if (!file || line == 0 || is_system_header(file))
        return (struct place){};
    return (struct place){g_intern_string(file), (unsigned)line, (unsigned)column};
}

static uint64_t number_of(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word number;
    return dwarf_formudata(dwarf_attr(die, name, &attribute), &number) == 0 ? number : 0;
}

/* The innermost call, in the program's own source, of the functions that were inlined at `site`. */
static struct place inlining_place(Dwarf_Die *unit, uint64_t site)
{
    struct place place = {};
    Dwarf_Files *files;
    Dwarf_Die die;
    if (dwarf_getsrcfiles(unit, &files, nullptr) != 0)
        return place;
    for (int missing = dwarf_child(unit, &die); !missing;) {
        if (dwarf_haspc(&die, site) != 1) {
            missing = dwarf_siblingof(&die, &die);
            continue;
        }
        struct place call =
            make_place(dwarf_filesrc(files, number_of(&die, DW_AT_call_file), nullptr, nullptr),
                       number_of(&die, DW_AT_call_line), number_of(&die, DW_AT_call_column));
        place = call.file ? call : place;
        missing = dwarf_child(&die, &die);
    }
    return place;
}

static struct place place_in_unit(Dwarf_Die *unit, uint64_t site)
{
    Dwarf_Line *row = dwarf_getsrc_die(unit, site);
    int line = 0, column = 0;
    if (!row)
        return (struct place){};
    dwarf_lineno(row, &line);
    dwarf_linecol(row, &column);
    struct place place = make_place(dwarf_linesrc(row, nullptr, nullptr), (unsigned)line, (unsigned)column);
    return place.file ? place : inlining_place(unit, site);
}

/* clang writes no index of address ranges, so each unit is asked in turn. */
static bool find_unit(struct sites *sites, uint64_t site, Dwarf_Die *die)
{
    if (sites->fd < 0 && (sites->fd = open(sites->object, O_RDONLY | O_CLOEXEC)) >= 0)
        sites->dwarf = dwarf_begin(sites->fd, DWARF_C_READ);
    Dwarf_CU *unit = nullptr;
    while (sites->dwarf && dwarf_get_units(sites->dwarf, unit, &unit, nullptr, nullptr, die, nullptr) == 0)
        if (dwarf_haspc(die, site) == 1)
            return true;
    return false;
}

struct place sites_place(struct sites *sites, uint64_t site)
{
    if (site == 0)
        return (struct place){};
    const struct place *known = g_hash_table_lookup(sites->places, GSIZE_TO_POINTER(site));
    if (known)
        return *known;
    Dwarf_Die unit;
    struct place place = find_unit(sites, site, &unit) ? place_in_unit(&unit, site) : (struct place){};
    if (g_hash_table_size(sites->places) < PLACES_KEPT)
        g_hash_table_insert(sites->places, GSIZE_TO_POINTER(site), g_memdup2(&place, sizeof place));
    return place;
}

bool sites_in_atomic_header(struct sites *sites, uint64_t site)
{
    Dwarf_Die unit;
    const char *file = find_unit(sites, site, &unit)
                           ? dwarf_linesrc(dwarf_getsrc_die(&unit, site), nullptr, nullptr)
                           : nullptr;
    return file && is_system_header(file) && strstr(file, "/atomic");
}
