#include "base/parallel.h"

struct work {
    parallel_step *step;
    void *context;
    unsigned count;
    int next, failed;
    GError **errors;
};

static void *take_steps(void *shared)
{
    struct work *work = shared;
    while (!g_atomic_int_get(&work->failed)) {
        unsigned index = (unsigned)g_atomic_int_add(&work->next, 1);
        if (index >= work->count)
            break;
        if (!work->step(work->context, index, &work->errors[index]))
            g_atomic_int_set(&work->failed, true);
    }
    return nullptr;
}

bool parallel_for(unsigned count, unsigned jobs, parallel_step *step, void *context, GError **error)
{
    g_autofree GError **errors = g_new0(GError *, count);
    struct work work = {.step = step, .context = context, .count = count, .errors = errors};
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    for (unsigned i = 1; i < MIN(jobs, count); i++) {
        GThread *thread = g_thread_try_new(nullptr, take_steps, &work, nullptr);
        if (thread)
            g_ptr_array_add(threads, thread);
    }
    take_steps(&work);
    for (unsigned i = 0; i < threads->len; i++)
        g_thread_join(threads->pdata[i]);
    for (unsigned i = 0; i < count; i++) {
        if (errors[i] && error && !*error)
            *error = g_steal_pointer(&errors[i]);
        g_clear_error(&errors[i]);
    }
    return !work.failed;
}
