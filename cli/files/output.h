// Writing files so that nothing is lost: plan, write, commit. Several files can all be written
// before the first is committed, and what is never committed is removed when the run ends.
#ifndef CLI_FILES_OUTPUT_H
#define CLI_FILES_OUTPUT_H

#include "base/run.h"

typedef struct output_file output_file;

// Refuses a path that is no place for an image, and writes nothing. "-" is standard output. Call it
// once all inputs are read, so that it can protect them.
bool output_plan_image(run_state *run, const char *path, output_file **output);

bool output_is_stdout(const output_file *output);

bool output_write_image(rbar_context *context, output_file *output, const rbar_image *image);

// Gives the file its name.
bool output_commit(output_file *output);

#endif
