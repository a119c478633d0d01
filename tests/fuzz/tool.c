#include "fuzz/tool.h"

#include <stdarg.h>
#include <string.h>

#include "fuzz/fuzz.h"
#include "options/flags.h"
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

static bool is_confined(const char *path) {
    if (strchr(path, '/'))
        error_count++;
    return !strchr(path, '/');
}

bool __real_input_read(run_state *run, const char *path, size_t limit_in_mib, file_bytes *content);
bool __wrap_input_read(run_state *run, const char *path, size_t limit_in_mib, file_bytes *content) {
    *content = (file_bytes){0};
    return is_confined(path) && __real_input_read(run, path, limit_in_mib, content);
}

bool __real_input_load_image(run_state *run, const char *source, const image_name *name,
                             rbar_image *image);
bool __wrap_input_load_image(run_state *run, const char *source, const image_name *name,
                             rbar_image *image) {
    return is_confined(name->path) && __real_input_load_image(run, source, name, image);
}
// NOLINTEND(bugprone-reserved-identifier)

static bool draw_frame(run_state *run, const series *frames, int index) {
    rbar_image corner;
    double *intros = run_allocate(run, frames->prepared.layer_count, sizeof *intros);
    TRY(intros && run_create_image(run, SIDE, SIDE, RBAR_RGBA8, &corner));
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
    TRY(command_line_read(run, words, &line));
    TRY(series_read(run, line.operand_count ? line.operands[0] : NULL, &line.flags, &frames));
    TRY(series_prepare(run, &frames) && draw_frame(run, &frames, frames.frame_count * 5 / 8));
    TRY(layout_plan(&line.flags, frames.frame_count, frames.prepared.width, frames.prepared.height,
                    &layout));
    check_last_frame_fits(&layout);
    return picture_print_notes(run, &frames.described);
}

void try_command_line(char *const *words) {
    run_state run = {.context = fast_context()};
    report_silence_notes();
    error_count = 0;
    const bool is_done = perform(&run, words);
    run_end(&run);
    REQUIRE(error_count == !is_done);
}
