#include "sim/device/conflicts.h"

#include "sim/device/watch.h"

/* Past this many, the oldest are forgotten: that can only hide a race. */
enum { HISTORY_LIMIT = 4096 };

/* The addresses around a touch, apart from it so that searching is quick. */
struct memento {
    uint64_t start, end;
    struct touch *touch;
};

struct conflicts {
    GPtrArray *noted; /* of struct touch */
    unsigned latest;  /* in `noted`: accesses come in runs, so the search starts here */
    GArray *history;  /* of struct memento, oldest first */
};

static void memento_clear(void *memento)
{
    struct touch *touch = ((struct memento *)memento)->touch;
    byte_set_clear(&touch->bytes);
    g_free(touch);
}

static struct memento memento_of(struct touch *touch)
{
    uint64_t address = touch->allocation->address;
    return (struct memento){address + touch->bytes.start, address + touch->bytes.end, touch};
}

static struct memento *memento_at(const GArray *history, unsigned index)
{
    return &g_array_index(history, struct memento, index);
}

struct conflicts *conflicts_new()
{
    struct conflicts *conflicts = g_new0(struct conflicts, 1);
    conflicts->noted = g_ptr_array_new();
    conflicts->history = g_array_sized_new(false, false, sizeof(struct memento), 1);
    g_array_set_clear_func(conflicts->history, memento_clear);
    return conflicts;
}

void conflicts_free(struct conflicts *conflicts)
{
    g_ptr_array_unref(conflicts->noted);
    g_array_unref(conflicts->history);
    g_free(conflicts);
}

bool conflicts_are_possible(const struct conflicts *conflicts, const Clock *clock)
{
    for (unsigned i = conflicts->history->len; i-- > 0;)
        if (!clock_has(clock, memento_at(conflicts->history, i)->touch->actor.step))
            return true;
    return false;
}

static bool same_access(const struct touch *a, const struct touch *b)
{
    return a->allocation == b->allocation && a->kind == b->kind && a->place.line == b->place.line &&
           a->place.file == b->place.file;
}

static struct touch *noted_touch(struct conflicts *conflicts, const struct touch *wanted)
{
    GPtrArray *noted = conflicts->noted;
    for (unsigned tried = 0; tried < noted->len; tried++) {
        if (conflicts->latest >= noted->len)
            conflicts->latest = 0;
        if (same_access(noted->pdata[conflicts->latest], wanted))
            return noted->pdata[conflicts->latest];
        conflicts->latest++;
    }
    struct touch *touch = g_memdup2(wanted, sizeof *wanted);
    g_ptr_array_add(noted, touch);
    return touch;
}

void conflicts_note(void *conflicts, struct allocation *allocation, uint64_t offset, uint64_t size,
                    enum access_kind kind, const struct place *place)
{
    struct touch wanted = {
        .allocation = allocation, .kind = kind, .place = place ? *place : (struct place){}};
    byte_set_add(&noted_touch(conflicts, &wanted)->bytes, offset, size);
}

static bool kinds_clash(enum access_kind a, enum access_kind b)
{
    return a == ACCESS_WRITE || b == ACCESS_WRITE || (a == ACCESS_READ && b == ACCESS_ATOMIC) ||
           (a == ACCESS_ATOMIC && b == ACCESS_READ);
}

static bool races_with_history(struct device *device, struct memento new, const Clock *clock)
{
    const GArray *history = device->conflicts->history;
    const struct touch *touch = new.touch, *reported = nullptr;
    for (const struct memento *at = memento_at(history, 0), *end = at + history->len; at < end; at++) {
        if ((at->start >= new.end) | (at->end <= new.start))
            continue;
        const struct touch *old = at->touch;
        uint64_t offset;
        if (old->allocation != touch->allocation || !kinds_clash(old->kind, touch->kind) ||
            clock_has(clock, old->actor.step) || (reported && reported->actor.site == old->actor.site))
            continue;
        if (byte_set_meet(&old->bytes, &touch->bytes, &offset)) {
            report_conflict(device, old, touch, offset);
            reported = old;
        }
    }
    return reported != nullptr;
}

/* Whatever races with a repeated access also races with the repeat. */
static void remember(GArray *history, struct memento new)
{
    enum { LOOK_BACK = 256 };
    const struct touch *touch = new.touch;
    for (unsigned i = history->len; i-- > 0 && history->len - i <= LOOK_BACK;) {
        const struct touch *old = memento_at(history, i)->touch;
        if (memento_at(history, i)->start == new.start && old->actor.step.lane == touch->actor.step.lane &&
            old->actor.site == touch->actor.site && same_access(old, touch) &&
            byte_set_equal(&old->bytes, &touch->bytes)) {
            g_array_remove_index(history, i);
            break;
        }
    }
    if (history->len == HISTORY_LIMIT)
        g_array_remove_range(history, 0, HISTORY_LIMIT / 4);
    g_array_append_val(history, new);
}

bool conflicts_check(struct device *device, const struct actor *actor, const Clock *clock)
{
    GPtrArray *noted = device->conflicts->noted;
    bool races = false;
    for (unsigned i = 0; i < noted->len; i++) {
        struct touch *touch = noted->pdata[i];
        touch->actor = *actor;
        races |= races_with_history(device, memento_of(touch), clock);
        if (actor->is_kernel)
            watch_range(device, actor->step, touch->allocation, touch->bytes.start, touch->bytes.end,
                        touch->kind);
    }
    for (unsigned i = 0; i < noted->len; i++)
        remember(device->conflicts->history, memento_of(noted->pdata[i]));
    g_ptr_array_set_size(noted, 0);
    return races;
}

void conflicts_forget_past(struct device *device)
{
    GArray *history = device->conflicts->history;
    for (unsigned i = history->len; i-- > 0;)
        if (schedule_is_past(device->schedule, memento_at(history, i)->touch->actor.step))
            g_array_remove_index(history, i);
}

void conflicts_excuse_host(struct device *device, host_site site)
{
    GArray *history = device->conflicts->history;
    for (unsigned i = history->len; i-- > 0;) {
        const struct actor *actor = &memento_at(history, i)->touch->actor;
        if (actor->step.lane == HOST_LANE && actor->site == site)
            g_array_remove_index(history, i);
    }
    withdraw_conflicts(device->report.findings, device_place(device, site));
}
