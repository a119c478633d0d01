#include "fuzz/tool.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

#include "base/platform.h"
#include "commands/commands.h"
#include "core/maths.h"
#include "fuzz/fuzz.h"
#include "sheet/sheet.h"

enum {
    SIDE = 32
};

static int error_count;

// The linker's --wrap puts these in front of the tool's own.
// NOLINTBEGIN(bugprone-reserved-identifier)
PRINTF_LIKE(2) void __wrap_report_error(const char *subject, const char *format, ...) {
    // Printing has the sanitizer look at each string.
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    snprintf(line, sizeof line, "%s", subject ? subject : "");
    REQUIRE(vsnprintf(line, sizeof line, format, arguments) > 0);
    va_end(arguments);
    error_count++;
}

// Inputs may name only the files of the fuzzer's own folder.
bool __real_platform_examine(const char *path, file_facts *facts);
bool __wrap_platform_examine(const char *path, file_facts *facts) {
    errno = EACCES;
    return !strchr(path, '/') && __real_platform_examine(path, facts);
}
// NOLINTEND(bugprone-reserved-identifier)

static bool draw_frame(run_state *run, const series *frames, int index) {
    rbar_image corner;
    const rbar_rect all = rbar_scene_bounds(frames->drawn);
    NEED(run_create_image(run, mini(all.width, SIDE), mini(all.height, SIDE), RBAR_RGBA8, &corner));
    return run_check(run, NULL, series_draw_unreduced(run->context, index, frames, corner));
}

static void check_last_frame_fits(const sheet_layout *layout, const series *frames) {
    const cell last = layout->cells[layout->cell_count - 1];
    const page_layout page = layout->pages[last.page];
    REQUIRE(last.page == layout->page_count - 1);
    REQUIRE(last.x + frames->width + layout->rules.extrude <= page.width);
    REQUIRE(last.y + frames->height + layout->rules.extrude <= page.height);
}

// Packing would draw every frame, which is too slow here.
static bool perform(run_state *run, char *const *words) {
    command_line line;
    frame_set frames;
    sheet_layout layout = {.pages = NULL};
    NEED(run_report(run,
                    rbar_priv_read_command_line(&run->pool, (const char *const *)words, &line)));
    NEED(layout_read_rules(&line, &layout.rules) &&
         frames_read(run, &line, scene_of(&line), &frames));
    NEED(draw_frame(run, frames.scenes, frames.scenes->frame_count * 5 / 8));
    if (layout.rules.kind == LAYOUT_PACKED)
        return true;
    NEED(grid_lay_out(run, &frames, &layout));
    check_last_frame_fits(&layout, frames.scenes);
    return true;
}

void try_command_line(char *const *words) {
    run_state run = {.context = fast_context(), .pool = {.context = fast_context()}};
    report_silence_notes();
    error_count = 0;
    const bool is_done = perform(&run, words);
    run_end(&run);
    REQUIRE(error_count == !is_done);
}
