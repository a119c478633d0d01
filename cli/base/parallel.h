// Sharing numbered jobs among threads.
#ifndef CLI_BASE_PARALLEL_H
#define CLI_BASE_PARALLEL_H

#include "base/run.h"

// The context belongs to the thread that does the job.
typedef rbar_status parallel_job(rbar_context *context, int index, const void *shared);

typedef struct parallel_work {
    parallel_job *job;
    const void *shared;
    int job_count;
    int thread_count; // with the caller's; lowered if the system grants fewer
} parallel_work;

// Does every job, or stops soon after one fails and reports that.
bool parallel_run(run_state *run, parallel_work *work);

#endif
