#include "base/parallel.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct worker {
    const parallel_work *work;
    atomic_int *next_job;
    rbar_context *context;
    pthread_t thread;
    rbar_status status;
} worker;

static void *take_jobs(void *argument) {
    worker *self = argument;
    const parallel_work *work = self->work;
    for (int job = (*self->next_job)++; job < work->job_count; job = (*self->next_job)++) {
        self->status = work->job(self->context, job, work->shared);
        if (self->status != RBAR_OK)
            *self->next_job = work->job_count;
    }
    return NULL;
}

bool parallel_run(run_state *run, parallel_work *work) {
    atomic_int next_job = 0;
    worker *workers = run_allocate(run, (size_t)work->thread_count, sizeof *workers);
    NEED(workers);
    const char *isa = rbar_context_isa(run->context);
    for (int i = 0; i < work->thread_count; i++) {
        rbar_context *context = i == 0 ? run->context : run_create_context(run, isa);
        NEED(context);
        workers[i] = (worker){.work = work, .next_job = &next_job, .context = context};
    }

    int started = 1;
    while (started < work->thread_count &&
           pthread_create(&workers[started].thread, NULL, take_jobs, &workers[started]) == 0)
        started++;
    take_jobs(&workers[0]);
    for (int i = 1; i < started; i++)
        pthread_join(workers[i].thread, NULL);
    work->thread_count = started;

    for (int i = 0; i < started; i++) {
        // The tool's own allocations leave no message in the context.
        if (workers[i].status == RBAR_NO_MEMORY)
            return FAIL(NULL, "out of memory");
        if (workers[i].status != RBAR_OK)
            return FAIL(NULL, "%s", rbar_context_error(workers[i].context));
    }
    return true;
}
