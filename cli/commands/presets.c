#include "scene/presets/presets.h"
#include "commands/commands.h"

static exit_status perform(run_state *run, const command_line *line) {
    for (size_t i = 0; i < rbar_priv_preset_count; i++)
        printf("%-17s %s\n", rbar_priv_presets[i].name, rbar_priv_presets[i].summary);
    if (line->flags.of[OPT_STATS].is_on)
        print_run_stats(run, 1);
    return EXIT_DONE;
}

const command presets_command = {
    .name = "presets",
    .usage = "[options]",
    .summary = "Lists the built-in looks, for --preset.",
    .examples = "  radialbar presets\n",
    .perform = perform,
};
