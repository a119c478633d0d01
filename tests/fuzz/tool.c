#include "fuzz/tool.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

#include "base/platform.h"
#include "commands/commands.h"
#include "fuzz/fuzz.h"
#include "sheet/intro.h"
#include "sheet/layout.h"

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
    double *intros = run_allocate(run, frames->drawn->prepared.layer_count, sizeof *intros);
    NEED(intros && run_create_image(run, SIDE, SIDE, RBAR_RGBA8, &corner));
    intros_at(frames, index, intros);
    return run_check(run, NULL, series_draw(run->context, frames, index, intros, corner));
}

static void check_last_frame_fits(const sheet_layout *layout) {
    const int last = layout->frame_count - 1;
    const rbar_rect cell = layout_frame(layout, last);
    const page_layout page = layout_page(layout, layout_page_of(layout, last));
    REQUIRE(layout_page_of(layout, last) == layout->page_count - 1);
    REQUIRE(cell.x + cell.width + layout->extrude <= page.width);
    REQUIRE(cell.y + cell.height + layout->extrude <= page.height);
}

static bool perform(run_state *run, char *const *words) {
    command_line line;
    series frames;
    sheet_layout layout;
    NEED(run_report(run,
                    rbar_priv_read_command_line(&run->pool, (const char *const *)words, &line)));
    NEED(series_read(run, scene_of(&line), &frames));
    NEED(draw_frame(run, &frames, frames.frame_count * 5 / 8));
    NEED(layout_plan(&line.flags, frames.frame_count, frames.width, frames.height, &layout));
    check_last_frame_fits(&layout);
    return true;
}

void try_command_line(char *const *words) {
    run_state run = {.context = fast_context(), .pool = {fast_context()}};
    report_silence_notes();
    error_count = 0;
    const bool is_done = perform(&run, words);
    run_end(&run);
    REQUIRE(error_count == !is_done);
}
