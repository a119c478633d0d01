// Comparing a folder of golden pictures with a folder of new ones.
#ifndef CLI_DIFF_FOLDERS_H
#define CLI_DIFF_FOLDERS_H

#include "diff/pair.h"

typedef struct folder_job {
    const char *golden, *now;
    const char *marks; // the folder for pictures of the changes, or NULL
    diff_limits limits;
    bool updates, is_quiet;
} folder_job;

// `agree` tells of the folders as this leaves them, so after an update only a missing picture
// counts.
bool folders_compare(run_state *run, const folder_job *job, bool *agree);

#endif
