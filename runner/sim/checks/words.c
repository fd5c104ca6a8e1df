/* words.c: names threads and memory as the student's source does. */
#include "base/pattern.h"
#include "sim/checks/scene.h"

#include <inttypes.h>
#include <string.h>

static const char *G_GNUC_PRINTF(1, 2) interned(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_intern_string(text);
}

static const char *coordinates(uint64_t index, const unsigned *size)
{
    unsigned x = coordinate(index, size, 0), y = coordinate(index, size, 1), z = coordinate(index, size, 2);
    if (size[2] > 1)
        return interned("(%u,%u,%u)", x, y, z);
    return size[1] > 1 ? interned("(%u,%u)", x, y) : interned("%u", x);
}

const char *describe_block(const struct scene *scene, uint64_t block)
{
    return interned("block %s", coordinates(block, scene->grid));
}

const char *describe_thread(const struct scene *scene, uint64_t block, unsigned thread)
{
    const char *index = coordinates(thread, scene->block_size);
    if ((scene->grid[0] | scene->grid[1] | scene->grid[2]) == 1)
        return interned("thread %s", index);
    return interned("thread %s of %s", index, describe_block(scene, block));
}

const char *describe_lanes(uint32_t lanes)
{
    g_autoptr(GString) text = g_string_new(bit_count(lanes) == 1 ? "lane" : "lanes");
    for (unsigned shown = 0; lanes && shown < 4; shown++) {
        unsigned first = lowest(lanes), count = bit_run(lanes, first);
        g_string_append_printf(text, "%s %u", shown ? "," : "", first);
        if (count > 1)
            g_string_append_printf(text, " to %u", first + count - 1);
        lanes &= ~bit_range(first, count);
    }
    return interned("%s%s", text->str, lanes ? ", ..." : "");
}

/* The text from a place to the end of its line; empty if the file cannot be read. */
static const char *source_from(struct checks *checks, struct place place)
{
    if (!place.file)
        return "";
    char **lines = g_hash_table_lookup(checks->sources, place.file);
    if (!lines) {
        g_autofree char *text =
            checks->source_text ? checks->source_text(checks->context, place.file) : nullptr;
        lines = g_strsplit(text ? text : "", "\n", -1);
        g_hash_table_insert(checks->sources, (void *)place.file, lines);
    }
    if (place.line == 0 || place.line > g_strv_length(lines))
        return "";
    const char *line = lines[place.line - 1];
    return place.column > 0 && place.column <= strlen(line) ? line + place.column - 1 : line;
}

static const char *first_match(const char *pattern, const char *text)
{
    g_autofree char *found = text_find(pattern, text);
    return g_intern_string(found);
}

const char *identifier_at(struct checks *checks, struct place place)
{
    return place.column ? first_match("^([A-Za-z_]\\w*)", source_from(checks, place)) : nullptr;
}

const char *describe_allocation(struct checks *checks, struct allocation *allocation)
{
    static const char pointer_argument[] = "(?:Malloc|Alloc|Register)\\w*\\s*(?:<[^>]*>)?\\s*\\(\\s*"
                                           "(?:\\([\\w\\s]*\\*[\\s*]*\\)|\\w+_cast<[^>]*>)?[\\s(&]*"
                                           "([A-Za-z_](?:[\\w.]|->|\\[\\w+\\])*)";
    if (!allocation->name)
        allocation->name = first_match(pointer_argument,
                                       source_from(checks, checks_host_place(checks, allocation->made_at)));
    if (!allocation->name)
        allocation->name = allocation->kind == ALLOCATION_HEAP ? "heap_block" : "buffer";
    return allocation->name;
}

static bool is_pointed_to(const struct allocation *allocation)
{
    return allocation->made_at || allocation->kind == ALLOCATION_DEVICE ||
           allocation->kind == ALLOCATION_HEAP;
}

const char *describe_element(struct checks *checks, struct allocation *allocation, int64_t offset,
                             unsigned width)
{
    const char *name = describe_allocation(checks, allocation);
    int64_t size = allocation->element_size ? allocation->element_size : MAX(width, 1);
    if (offset == 0 && (uint64_t)size == allocation->size && !is_pointed_to(allocation))
        return interned("`%s`", name);
    if (offset % size != 0)
        return interned("byte %" PRId64 " of `%s`", offset, name);
    return interned("`%s[%" PRId64 "]`", name, offset / size);
}

void locate_allocation(struct checks *checks, struct finding *finding, struct allocation *allocation,
                       unsigned width)
{
    const char *name = describe_allocation(checks, allocation);
    uint64_t bytes = allocation->size,
             size = allocation->element_size ? allocation->element_size : MAX(width, 1);
    const char *extent = bytes % size || size == 1 ? interned("%" PRIu64 " byte%s", bytes, plural(bytes))
                                                   : interned("%" PRIu64 " element%s (%" PRIu64 " bytes)",
                                                              bytes / size, plural(bytes / size), bytes);
    struct place made = checks_host_place(checks, allocation->made_at);
    if (made.file)
        finding_locate(finding, made, "`%s` is allocated here, with %s", name, extent);
    else
        finding_note(finding, "`%s` has %s%s", name, extent,
                     allocation->kind == ALLOCATION_SHARED ? " of shared memory" : "");
}
