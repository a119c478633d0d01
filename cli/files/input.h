// Reading files, and remembering which were read.
#ifndef CLI_FILES_INPUT_H
#define CLI_FILES_INPUT_H

#include "base/platform.h"
#include "base/run.h"

typedef struct image_name {
    const char *path;
    bool has_region;
    rbar_rect region;
} image_name;

typedef struct file_bytes {
    char *bytes;
    size_t size;
} file_bytes;

// Free the bytes, whether or not this succeeds.
bool input_read(run_state *run, const char *path, size_t limit_in_mib, file_bytes *content);

// A file is decoded once, however often it is named. `source` is the option that names it, or NULL.
bool input_load_image(run_state *run, const char *source, const image_name *name,
                      rbar_image *image);

// The path under which this run has read the file, or NULL if it has not.
const char *input_path_of(const run_state *run, const file_facts *file);

#endif
