// Reading files, and remembering which were read.
#ifndef CLI_FILES_INPUT_H
#define CLI_FILES_INPUT_H

#include "base/platform.h"
#include "base/run.h"

typedef struct file_bytes {
    char *bytes;
    size_t size;
} file_bytes;

// A NUL follows the bytes. Free them, whether or not this succeeds.
bool input_read(run_state *run, const char *path, size_t limit_in_mib, file_bytes *content);

// The rbar_loader of a run. A file is read once, under however many names. Instead of reporting a
// failure, this leaves its cause in the run's context.
bool input_load(const char *path, const void **bytes, size_t *size, void *run);

// Frees the bytes of all that input_load() has read.
void input_let_go(run_state *run);

// The path under which this run has read the file, or NULL if it has not.
const char *input_path_of(const run_state *run, const file_facts *file);

#endif
