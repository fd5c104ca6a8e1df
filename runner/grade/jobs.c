#include "grade/jobs.h"

#include "base/parallel.h"
#include "grade/records.h"
#include "worker/process.h"

#include <stdio.h>
#include <unistd.h>

enum { BAR_WIDTH = 30, DESCRIPTORS_PER_JOB = 64 };

struct job *job_new(struct marker *marker, const char *source_hash)
{
    struct job *job = g_new0(struct job, 1);
    job->marker = marker;
    basis_copy(&job->basis, &marker->basis);
    job->basis.source = g_strdup(source_hash);
    return job;
}

void job_free(struct job *job)
{
    basis_clear(&job->basis);
    g_clear_error(&job->error);
    g_free(job);
}

void progress_show(unsigned done, unsigned total)
{
    if (!isatty(STDERR_FILENO))
        return;
    if (done == total) {
        fputs("\r\033[K", stderr);
        return;
    }
    g_autofree char *bar = g_strnfill((size_t)done * BAR_WIDTH / total, '#');
    fprintf(stderr, "\rgrading [%-*s] %u of %u", BAR_WIDTH, bar, done, total);
}

struct batch {
    GPtrArray *jobs;
    const char *folder;
    unsigned done;
    GMutex lock; /* for `done` and the bar */
};

/* One job's failure does not stop the others. */
static bool run_job(void *context, unsigned index, GError **)
{
    struct batch *batch = context;
    struct job *job = batch->jobs->pdata[index];
    g_autofree char *source =
        job->error ? nullptr : source_find(batch->folder, job->basis.source, &job->error);
    g_autoptr(Mark) mark = source ? marker_mark(job->marker, source, &job->error) : nullptr;
    if (mark)
        mark_store(batch->folder, &job->basis, mark, &job->error);
    g_mutex_lock(&batch->lock);
    progress_show(++batch->done, batch->jobs->len);
    g_mutex_unlock(&batch->lock);
    return true;
}

static void prepare_markers(GPtrArray *jobs)
{
    g_autoptr(GHashTable) first_jobs = g_hash_table_new(nullptr, nullptr);
    for (unsigned i = 0; i < jobs->len; i++) {
        struct job *job = jobs->pdata[i];
        const struct job *first = g_hash_table_lookup(first_jobs, job->marker);
        if (!first) {
            marker_prepare(job->marker, &job->error);
            g_hash_table_insert(first_jobs, job->marker, job);
        } else if (first->error) {
            job->error = g_error_copy(first->error);
        }
    }
}

void jobs_run(GPtrArray *jobs, const char *folder, unsigned threads)
{
    progress_show(0, jobs->len);
    prepare_markers(jobs);
    struct batch batch = {.jobs = jobs, .folder = folder};
    g_mutex_init(&batch.lock);
    unsigned room = process_allow_descriptors() / DESCRIPTORS_PER_JOB;
    parallel_for(jobs->len, MIN(threads, room), run_job, &batch, nullptr);
    g_mutex_clear(&batch.lock);
}
