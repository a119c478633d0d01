#include "commands/commands.h"
#include "sheet/files.h"
#include "sheet/leftovers.h"
#include "sheet/pages.h"

enum {
    SAFE_TEXTURE_SIDE = 4096,
    TOO_LONG_FOR_VSTGUI = 16384,
    TIMED_FORMATS = BIT(EXPORT_JSON) | BIT(EXPORT_GODOT) | BIT(EXPORT_LUA),
};

static void note_large_grid(const settings *flags, const sheet_layout *layout) {
    const page_layout page = layout_page(layout, 0);
    if (layout->kind == LAYOUT_GRID && !is_given(flags, OPT_MAX_SIZE) &&
        (page.width > SAFE_TEXTURE_SIDE || page.height > SAFE_TEXTURE_SIDE))
        report_note(NULL,
                    "the sheet is %dx%d, and some devices load no texture over %d pixels a side; "
                    "--max-size %d splits it into pages",
                    page.width, page.height, SAFE_TEXTURE_SIDE, SAFE_TEXTURE_SIDE);
}

static void note_long_strip(const sheet_layout *layout) {
    const page_layout page = layout_page(layout, 0);
    const bool is_strip = layout->kind == LAYOUT_ROW || layout->kind == LAYOUT_COLUMN;
    if (is_strip && (page.width >= TOO_LONG_FOR_VSTGUI || page.height >= TOO_LONG_FOR_VSTGUI))
        report_note(NULL,
                    "the strip is %dx%d, and VSTGUI on Windows draws none of %d pixels or more; "
                    "lower --frames or --size",
                    page.width, page.height, TOO_LONG_FOR_VSTGUI);
}

static const char *memory_remedy(const settings *flags, const sheet_layout *layout) {
    if (layout_page(layout, 0).frame_count == 1)
        return "lower --size or --threads";
    return is_given(flags, OPT_MAX_SIZE) ? "lower --max-size or --threads"
                                         : "--max-size splits the sheet into pages that take less";
}

static phrase grid_summary(const sheet_layout *layout) {
    const page_layout page = layout_page(layout, 0);
    phrase grid = {0};
    if (layout->kind == LAYOUT_FILES) {
        rbar_priv_phrase_add(&grid, "one to a file");
        return grid;
    }
    rbar_priv_phrase_add(&grid, "in a grid of %dx%d, on ", layout->columns, layout->rows);
    if (layout->page_count > 1)
        rbar_priv_phrase_add(&grid, "%d pages of up to ", layout->page_count);
    rbar_priv_phrase_add(&grid, "%dx%d pixels", page.width, page.height);
    return grid;
}

typedef struct layout_job {
    const settings *flags;
    const series *frames;
    sheet_layout *layout;
} layout_job;

static bool plan_layout(rbar_rect frame, void *user) {
    const layout_job *job = user;
    return layout_plan(job->flags, job->frames->frame_count, frame.width, frame.height,
                       job->layout);
}

static bool bake_sheet(run_state *run, const command_line *line) {
    const settings *flags = &line->flags;
    const unsigned formats = (unsigned)flags->of[OPT_EXPORT].choice;
    series frames;
    sheet_layout layout;
    sheet_files files;
    if (!is_given(flags, OPT_OUTPUT))
        return FAIL("sheet", "needs an output, such as -o bar.png");
    if (is_given(flags, OPT_FPS) && !(formats & TIMED_FORMATS))
        return FAIL(flags->of[OPT_FPS].source, "on a sheet, it needs --export json, godot or lua");
    scene_request request = scene_of(line);
    request.accept_bounds = plan_layout;
    request.user = &(layout_job){flags, &frames, &layout};
    NEED(series_read(run, request, &frames));
    NEED(sheet_files_plan(run, flags->of[OPT_OUTPUT].text, formats, &frames, &layout, &files));
    const char *names = sheet_files_summary(run, &files);
    NEED(names && leftovers_note(run, &files));
    report_remedy_for_memory(memory_remedy(flags, &layout));
    NEED(pages_bake(run, &frames, &layout, files.pages));
    NEED(sheet_files_write_metadata(run, &files) && output_commit());

    run_print_notes(run);
    note_large_grid(flags, &layout);
    note_long_strip(&layout);
    NEED(!flags->of[OPT_STATS].is_on ||
         print_picture_stats(run, frames.drawn, frames.thread_count));
    report_result("wrote %s: %s, %s", names, series_summary(&frames).text,
                  grid_summary(&layout).text);
    return true;
}

static exit_status perform(run_state *run, const command_line *line) {
    return bake_sheet(run, line) ? EXIT_DONE : EXIT_ERROR;
}

const command sheet_command = {
    .name = "sheet",
    .usage = "[SCENE] [options] -o FILE",
    .summary = "Bakes a sprite sheet, with metadata for engines.",
    .examples = "  radialbar sheet --size 64 --padding 2 --export json,godot -o hp.png\n"
                "  radialbar sheet --size 120 --frames 128 --layout column -o knob.png\n",
    .max_operands = 1,
    .perform = perform,
};
