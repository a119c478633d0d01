#include "commands/commands.h"

const command *const commands[COMMAND_COUNT] = {
    [COMMAND_RENDER] = &render_command,
    [COMMAND_DIFF] = &diff_command,
    [COMMAND_SCENE] = &scene_command,
    [COMMAND_PRESETS] = &presets_command,
};

void print_run_stats(const run_state *run, int thread_count) {
    (void)fprintf(stderr, "isa: %s\nthreads: %d\n", rbar_context_isa(run->context), thread_count);
}
