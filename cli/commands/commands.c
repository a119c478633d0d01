#include "commands/commands.h"

const command *const commands[COMMAND_COUNT] = {
    [COMMAND_RENDER] = &render_command,   [COMMAND_SHEET] = &sheet_command,
    [COMMAND_ANIMATE] = &animate_command, [COMMAND_MASK] = &mask_command,
    [COMMAND_DIFF] = &diff_command,       [COMMAND_SCENE] = &scene_command,
    [COMMAND_PRESETS] = &presets_command,
};

void print_run_stats(const run_state *run, int thread_count) {
    (void)fprintf(stderr, "isa: %s\nthreads: %d\n", rbar_context_isa(run->context), thread_count);
}

bool print_picture_stats(const run_state *run, const rbar_scene *drawn, int thread_count) {
    const picture *prepared = &drawn->prepared;
    size_t triangles = 0;
    for (size_t i = 0; i < prepared->layer_count; i++)
        NEED(run_check(run, NULL,
                       rbar_priv_layer_count_triangles(run->context, &prepared->layers[i],
                                                       prepared->state, &triangles)));
    (void)fprintf(stderr, "size: %dx%d\ntriangles: %zu\n", prepared->width, prepared->height,
                  triangles);
    print_run_stats(run, thread_count);
    return true;
}
