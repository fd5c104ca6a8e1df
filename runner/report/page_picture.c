/* page_picture.c: a finding's picture (see record/finding.h): a warp's access, or a race's timeline. */
#include "base/text.h"
#include "report/page_parts.h"

#include <stdlib.h>

enum { WARP = 32, SECTOR_BYTES = 32, BANKS = 32, BANK_BYTES = 4, MOST_EVENTS = 8 };

/* In pixels: threads stand in a row at the top, and memory lies below them. */
enum { LEFT = 70, PITCH = 30, SPAN = WARP * PITCH, BOX_HEIGHT = 20, MEMORY_TOP = 100, WIDEST_SECTOR = 240 };

struct lane {
    json_int_t thread, offset;
    int bad;
};

struct access_picture {
    const char *name;
    json_int_t size, width;
    struct lane lanes[WARP];
    unsigned count;
};

static bool read_access(json_t *picture, struct access_picture *access)
{
    const json_int_t far = INT64_C(1) << 60; /* keeps the sums below from overflowing */
    json_t *lanes;
    if (json_unpack(picture, "{ss sI sI so}", "name", &access->name, "size", &access->size, "width",
                    &access->width, "lanes", &lanes) != 0)
        return false;
    for (size_t i = 0; i < json_array_size(lanes) && access->count < WARP; i++) {
        struct lane *lane = &access->lanes[access->count];
        access->count += json_unpack(json_array_get(lanes, i), "{sI sI s?b}", "thread", &lane->thread,
                                     "offset", &lane->offset, "bad", &lane->bad) == 0 &&
                         lane->offset > -far && lane->offset < far;
    }
    return access->count && access->width > 0 && access->size >= 0 && access->size < far;
}

static const char *lane_class(const struct lane *lane)
{
    return lane->bad ? "bad" : "fine";
}

static void begin_map(GString *page, const char *memory, unsigned height)
{
    html_add(
        page,
        "<figure><svg class='map' role='img' aria-label='threads and the %s they touch' width='%d' "
        "viewBox='0 0 %d %u'><text class='label' y='15'>thread</text><text class='label' y='%d'>%s</text>",
        memory, LEFT + SPAN + 2, LEFT + SPAN + 2, height, MEMORY_TOP + 14, memory);
}

static void add_box(GString *page, const char *class, int x, int y, json_int_t number)
{
    html_add(page,
             "<rect class='box %s' x='%d' y='%d' width='%d' height='%d' rx='3'/>"
             "<text class='%s' x='%d' y='%d'>%lld</text>",
             class, x + 1, y, PITCH - 2, BOX_HEIGHT, class, x + PITCH / 2, y + 14, number);
}

static void add_thread(GString *page, const struct access_picture *access, unsigned index, double target)
{
    const struct lane *lane = &access->lanes[index];
    int x = LEFT + (int)index * PITCH;
    add_box(page, lane_class(lane), x, 1, lane->thread);
    html_add(page, "<path class='link %s' d='M%d %dL%.1f %d'/>", lane_class(lane), x + PITCH / 2,
             BOX_HEIGHT + 1, target, MEMORY_TOP);
}

static json_int_t round_down(json_int_t offset, json_int_t unit)
{
    return offset & -unit;
}

static int by_value(const void *a, const void *b)
{
    json_int_t left = *(const json_int_t *)a, right = *(const json_int_t *)b;
    return (left > right) - (left < right);
}

/* The offsets of the pieces of `unit` bytes that the lanes touch, in order. Returns their number. */
static unsigned touched_units(const struct access_picture *access, json_int_t unit, json_int_t starts[WARP])
{
    for (unsigned i = 0; i < access->count; i++)
        starts[i] = round_down(access->lanes[i].offset, unit);
    qsort(starts, access->count, sizeof *starts, by_value);
    unsigned count = 0;
    for (unsigned i = 0; i < access->count; i++)
        if (!count || starts[i] != starts[count - 1])
            starts[count++] = starts[i];
    return count;
}

/* Where the bytes from `from` to `to` lie in the sector that starts at `start` and is drawn at `x`. */
static void add_bytes(GString *page, const char *class, double x, double scale, json_int_t start,
                      json_int_t from, json_int_t to, int inset)
{
    from = CLAMP(from - start, 0, SECTOR_BYTES);
    to = CLAMP(to - start, 0, SECTOR_BYTES);
    if (from < to)
        html_add(page, "<rect class='%s' x='%.1f' y='%d' width='%.1f' height='%d'/>", class,
                 x + (double)from * scale, MEMORY_TOP + inset, MAX((double)(to - from) * scale - 0.8, 1),
                 BOX_HEIGHT + 4 - 2 * inset);
}

static void add_sector(GString *page, const struct access_picture *access, json_int_t start, double x,
                       double scale)
{
    add_bytes(page, "box", x, scale, start, start, start + SECTOR_BYTES, 0);
    add_bytes(page, "outside", x, scale, start, start, 0, 0);
    add_bytes(page, "outside", x, scale, start, access->size, start + SECTOR_BYTES, 0);
    for (unsigned i = 0; i < access->count; i++) {
        const struct lane *lane = &access->lanes[i];
        if (round_down(lane->offset, SECTOR_BYTES) != start)
            continue;
        json_int_t width = MIN(access->width, SECTOR_BYTES);
        add_bytes(page, lane->bad ? "used bad" : "used", x, scale, start, lane->offset, lane->offset + width,
                  6);
        add_thread(page, access, i, x + ((double)(lane->offset - start) + (double)width / 2) * scale);
    }
}

static void add_sector_map(GString *page, const struct access_picture *access)
{
    json_int_t starts[WARP];
    unsigned count = touched_units(access, SECTOR_BYTES, starts), label_every = count / 12 + 1;
    double pitch = MIN((double)SPAN / count, WIDEST_SECTOR);
    json_int_t elements = access->size / access->width;
    bool outside = false;
    begin_map(page, "memory", MEMORY_TOP + 44);
    for (unsigned i = 0; i < count; i++) {
        bool apart = i + 1 < count && starts[i + 1] != starts[i] + SECTOR_BYTES;
        add_sector(page, access, starts[i], LEFT + i * pitch, (pitch - (apart ? 6 : 0)) / SECTOR_BYTES);
        if (i % label_every == 0)
            html_add(page, "<text class='label' x='%.1f' y='%d'>[%lld]</text>", LEFT + i * pitch,
                     MEMORY_TOP + 39, starts[i] / access->width);
        outside |= starts[i] < 0 || starts[i] + SECTOR_BYTES > access->size;
    }
    html_add(page,
             "</svg><figcaption>%u thread%s of one warp touch%s %u sector%s of 32 bytes, drawn as boxes. "
             "<code>%s</code> holds %lld element%s.%s</figcaption></figure>\n",
             access->count, plural(access->count), access->count == 1 ? "es" : "", count, plural(count),
             access->name, elements, plural(elements), outside ? " Hatched memory lies outside it." : "");
}

static int bank_of(json_int_t offset)
{
    return (int)((uint64_t)offset / BANK_BYTES % BANKS);
}

static void add_bank_map(GString *page, const struct access_picture *access)
{
    json_int_t words[WARP];
    unsigned count = touched_units(access, BANK_BYTES, words), depth[BANKS] = {}, deepest = 0;
    for (unsigned i = 0; i < count; i++) {
        depth[bank_of(words[i])]++;
        deepest = MAX(deepest, depth[bank_of(words[i])]);
    }
    begin_map(page, "bank", MEMORY_TOP + 42 + deepest * 4);
    html_add(page, "<text class='label' y='%d'>words</text>", MEMORY_TOP + 36);
    for (int bank = 0; bank < BANKS; bank++) {
        const char *class = depth[bank] > 1 ? "bad" : "fine";
        int x = LEFT + bank * PITCH;
        add_box(page, class, x, MEMORY_TOP, bank);
        if (depth[bank])
            html_add(page, "<text class='%s' x='%d' y='%d'>%u</text>", class, x + PITCH / 2, MEMORY_TOP + 36,
                     depth[bank]);
        for (unsigned word = 0; word < depth[bank]; word++)
            html_add(page, "<rect class='used %s' x='%d' y='%u' width='%d' height='3'/>", class, x + 3,
                     MEMORY_TOP + 42 + word * 4, PITCH - 6);
    }
    for (unsigned i = 0; i < access->count; i++)
        add_thread(page, access, i, LEFT + (bank_of(access->lanes[i].offset) + 0.5) * PITCH);
    html_add(
        page,
        "</svg><figcaption>One warp's access to <code>%s</code>. A bank serves one word at a time, and the "
        "busiest is asked for %u.</figcaption></figure>\n",
        access->name, deepest);
}

struct race_event {
    const char *who, *action;
    struct place place;
    unsigned column;
};

static void add_event(GString *page, const struct race_event *event, const char *name, unsigned columns,
                      struct sources *sources)
{
    const char *source = event->place.file ? sources_line(sources, event->place) : nullptr;
    g_autofree char *safe = g_strstrip(text_safe(source ? source : "", -1));
    for (unsigned column = 0; column < columns; column++) {
        if (column == event->column)
            html_add(page,
                     "<td><div class='event'><b>%s %s</b> <span class='muted'>line %u</span><code>%s</code>"
                     "</div></td>",
                     event->action, name, event->place.line, safe);
        else
            html_add(page, "<td></td>");
    }
}

static void add_timeline(GString *page, json_t *picture, struct sources *sources)
{
    struct race_event events[MOST_EVENTS] = {};
    unsigned count = 0;
    const char *name;
    json_t *list;
    if (json_unpack(picture, "{ss so}", "name", &name, "events", &list) != 0)
        return;
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    html_add(page, "<figure><table class='timeline'><tr><th>time</th>");
    for (size_t i = 0; i < json_array_size(list) && count < MOST_EVENTS; i++) {
        struct race_event *event = &events[count];
        if (json_unpack(json_array_get(list, i), "{ss ss s?s s?i}", "who", &event->who, "action",
                        &event->action, "file", &event->place.file, "line", &event->place.line) != 0)
            continue;
        if (!g_ptr_array_find_with_equal_func(threads, event->who, g_str_equal, &event->column)) {
            event->column = threads->len;
            g_ptr_array_add(threads, (char *)event->who);
            html_add(page, "<th>%s</th>", event->who);
        }
        count++;
    }
    for (unsigned i = 0; i < count; i++) {
        if (i + 1 == count && threads->len > 1)
            html_add(page, "</tr><tr><td></td><td class='unordered' colspan='%u'>↕ nothing orders these</td>",
                     threads->len);
        html_add(page, "</tr>\n<tr><td class='muted'>%u ↓</td>", i + 1);
        add_event(page, &events[i], name, threads->len, sources);
    }
    html_add(page, "</tr></table><figcaption>The order in this run. On another run, or another card, it may "
                   "be the other way round.</figcaption></figure>\n");
}

void page_add_picture(GString *page, const struct finding *finding, struct sources *sources)
{
    const char *type = json_string_value(json_object_get(finding->picture, "type"));
    struct access_picture access = {};
    if (g_strcmp0(type, "race") == 0)
        add_timeline(page, finding->picture, sources);
    else if (g_strcmp0(type, "access") == 0 && read_access(finding->picture, &access))
        (finding->kind == FINDING_BANK_CONFLICT ? add_bank_map : add_sector_map)(page, &access);
}
