#include "sim/checks/scene.h"

#include "sim/checks/unset.h"

#include <string.h>

enum { MOST_LOCATIONS = 8 };

static unsigned hash_cause(const void *key)
{
    const struct cause *cause = key;
    return (unsigned)((cause->topic * 31 + (uintptr_t)cause->first) * 31 + (uintptr_t)cause->second);
}

static int same_cause(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(struct cause)) == 0;
}

void checks_init(struct checks *checks)
{
    checks->causes = g_hash_table_new_full(hash_cause, same_cause, g_free, nullptr);
    checks->sources = g_hash_table_new_full(nullptr, nullptr, nullptr, (GDestroyNotify)g_strfreev);
    checks->ranks = g_hash_table_new(nullptr, nullptr);
    checks->origins = origins_new();
}

void checks_clear(struct checks *checks)
{
    g_hash_table_unref(checks->causes);
    g_hash_table_unref(checks->sources);
    g_hash_table_unref(checks->ranks);
    origins_free(checks->origins);
}

bool checks_is_news(struct checks *checks, struct cause cause, uint64_t count)
{
    void *known;
    checks->symptoms++;
    if (!g_hash_table_lookup_extended(checks->causes, &cause, nullptr, &known))
        return true;
    if (known)
        ((struct finding *)known)->count += count;
    return false;
}

bool scene_abandon(const struct scene *scene)
{
    if (scene->abandoned)
        atomic_store_explicit(scene->abandoned, true, memory_order_relaxed);
    return scene->abandoned != nullptr;
}

bool scene_is_news(const struct scene *scene, struct cause cause, uint64_t count)
{
    return !scene_abandon(scene) && checks_is_news(scene->checks, cause, count);
}

void checks_link(struct checks *checks, struct cause cause, struct finding *finding)
{
    g_hash_table_insert(checks->causes, g_memdup2(&cause, sizeof cause), finding);
}

void checks_report(struct checks *checks, struct cause cause, struct finding *finding, uint64_t count)
{
    finding->count = count;
    checks_link(checks, cause, findings_add(checks->findings, finding));
}

struct finding *checks_finding_of(const struct checks *checks, struct cause cause)
{
    return g_hash_table_lookup(checks->causes, &cause);
}

static void absorb(struct finding *known, struct finding *other, bool other_leads)
{
    if (other_leads) {
        struct finding led = *known;
        *known = *other;
        *other = led;
    }
    known->count += other->count;
    for (unsigned i = 0; i < other->locations->len && other->severity == known->severity; i++) {
        const struct location *location = &g_array_index(other->locations, struct location, i);
        if (known->locations->len < MOST_LOCATIONS && !finding_points_at(known, location->place))
            finding_locate(known, location->place, "%s", location->label);
    }
    finding_free(other);
}

struct finding *checks_merge(struct checks *checks, struct cause cause, struct finding *known,
                             struct finding *finding, unsigned rank)
{
    known = known ? known : findings_find(checks->findings, finding);
    bool leads = !known || rank > GPOINTER_TO_UINT(g_hash_table_lookup(checks->ranks, known));
    if (known)
        absorb(known, finding, leads);
    else
        known = findings_add(checks->findings, finding);
    if (leads)
        g_hash_table_insert(checks->ranks, known, GUINT_TO_POINTER(rank));
    checks_link(checks, cause, known);
    return known;
}

struct place checks_host_place(const struct checks *checks, host_site site)
{
    return site && checks->host_place ? checks->host_place(checks->context, site) : (struct place){};
}

void scene_locate_launch(const struct scene *scene, struct finding *finding)
{
    finding_locate(finding, checks_host_place(scene->checks, scene->launched_at), "`%s` is launched here",
                   scene->program->name);
}
