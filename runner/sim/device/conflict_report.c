/* Words a stream race: both accesses, and what would order them. */
#include "sim/device/conflicts.h"

static bool is_host(const struct touch *touch)
{
    return touch->actor.step.lane == HOST_LANE;
}

static char *name_actor(const struct touch *touch)
{
    if (is_host(touch))
        return g_strdup("the host");
    return g_strdup_printf(touch->actor.is_kernel ? "kernel `%s`" : "%s", touch->actor.name);
}

static char *name_stream(struct device *device, const struct actor *actor)
{
    unsigned line = device_place(device, actor->stream_made_at).line;
    const char *kind = actor->in_non_blocking_stream ? "non-blocking " : "";
    if (actor->in_default_stream)
        return g_strdup("the default stream");
    return line ? g_strdup_printf("%sstream %u (made at line %u)", kind, actor->step.lane - 1, line)
                : g_strdup_printf("%sstream %u", kind, actor->step.lane - 1);
}

static void locate_access(struct device *device, struct finding *finding, const struct touch *touch)
{
    g_autofree char *who = name_actor(touch);
    g_autofree char *stream = is_host(touch) ? nullptr : name_stream(device, &touch->actor);
    struct place call = device_place(device, touch->actor.site);
    if (is_host(touch))
        finding_locate(finding, call, "the host %s it here", access_verb(touch->kind));
    else
        finding_locate(finding, touch->place.file ? touch->place : call, "%s %s it here, in %s", who,
                       access_verb(touch->kind), stream);
}

static void locate_launch(struct device *device, struct finding *finding, const struct touch *touch)
{
    if (touch->place.file)
        finding_locate(finding, device_place(device, touch->actor.site), "`%s` is launched here",
                       touch->actor.name);
}

static void advise(struct finding *finding, const struct touch *earlier, const struct touch *later)
{
    const struct actor *first = &earlier->actor, *second = &later->actor;
    if (is_host(later)) {
        finding_note(finding,
                     "%s returns at once, and its work may happen at any time until the host waits for it",
                     first->is_kernel ? "a launch" : first->name);
        finding_help(finding, "call %s before the host uses this memory",
                     first->in_default_stream ? "cudaDeviceSynchronize()"
                                              : "cudaStreamSynchronize on that stream");
        return;
    }
    if (first->in_default_stream || second->in_default_stream)
        finding_note(
            finding,
            "a non-blocking stream does not wait for the default stream, nor the default stream for it");
    if (first->is_staged)
        finding_note(finding, "%s from pageable memory may return before its bytes reach the device%s",
                     first->name, first->is_brief ? ", though a card seldom overtakes one this small" : "");
    finding_help(finding, "put both in one stream, or record an event after the first and make the other "
                          "stream wait for it (cudaStreamWaitEvent)");
}

static json_t *draw_event(struct device *device, const struct touch *touch)
{
    g_autofree char *who = name_actor(touch);
    g_autofree char *valid = g_utf8_make_valid(who, -1);
    struct place place = touch->place.file ? touch->place : device_place(device, touch->actor.site);
    return json_pack("{ss ss ss si}", "who", valid, "action", access_verb(touch->kind), "file",
                     place.file ? place.file : "", "line", place.line);
}

void report_conflict(struct device *device, const struct touch *earlier, const struct touch *later,
                     uint64_t offset)
{
    /* The host's access may have happened first, but it is the one that did not wait. */
    const struct touch *first = is_host(earlier) ? later : earlier,
                       *second = is_host(earlier) ? earlier : later;
    struct allocation *allocation = first->allocation;
    const char *name = machine_name_of(device->machine, allocation);
    g_autofree char *one = name_actor(first), *other = name_actor(second);
    struct finding *finding =
        finding_new(FINDING_STREAM_RACE, first->actor.is_brief ? SEVERITY_WARNING : SEVERITY_ERROR,
                    "%s %s `%s` without waiting for %s, which %s it", other, access_verb(second->kind), name,
                    one, access_verb(first->kind));
    locate_access(device, finding, second);
    locate_access(device, finding, first);
    locate_launch(device, finding, second);
    locate_launch(device, finding, first);
    if (allocation->element_size)
        finding_note(finding, "both touch `%s[%" G_GUINT64_FORMAT "]`", name,
                     offset / allocation->element_size);
    else
        finding_note(finding, "both touch byte %" G_GUINT64_FORMAT " of `%s`, which has %" G_GUINT64_FORMAT,
                     offset, name, allocation->size);
    advise(finding, first, second);
    finding->picture = json_pack("{ss ss s[oo]}", "type", "race", "name", name, "events",
                                 draw_event(device, earlier), draw_event(device, later));
    findings_add(device->report.findings, finding);
}

void withdraw_conflicts(GPtrArray *findings, struct place host)
{
    for (unsigned i = findings->len; i-- > 0;) {
        const struct finding *finding = findings->pdata[i];
        if (finding->kind == FINDING_STREAM_RACE && finding_points_at(finding, host))
            g_ptr_array_remove_index(findings, i);
    }
}

static bool is_in_stream_race(const GPtrArray *findings, struct place place)
{
    for (unsigned i = 0; i < findings->len; i++) {
        const struct finding *race = findings->pdata[i];
        if (race->kind == FINDING_STREAM_RACE && race->severity == SEVERITY_ERROR &&
            finding_points_at(race, place))
            return true;
    }
    return false;
}

void conflicts_conclude(GPtrArray *findings)
{
    for (unsigned i = findings->len; i-- > 0;) {
        const struct finding *finding = findings->pdata[i];
        if (finding->kind == FINDING_UNINITIALIZED && finding->locations->len > 0 &&
            is_in_stream_race(findings, g_array_index(finding->locations, struct location, 0).place))
            g_ptr_array_remove_index(findings, i);
    }
}
