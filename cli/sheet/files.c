#include "sheet/files.h"

#include <string.h>

#include "base/platform.h"

static bool split_path(run_state *run, const char *path, path_parts *parts) {
    const int folder_length = path_folder_length(path);
    const char *file = path + folder_length, *dot = strrchr(file, '.');
    parts->extension = dot ? dot : file + strlen(file);
    parts->folder = run_format(run, "%.*s", folder_length, path);
    parts->name = run_format(run, "%.*s", (int)(parts->extension - file), file);
    return parts->folder && parts->name;
}

static bool name_frames(run_state *run, const series *frames, const sheet_layout *layout,
                        export_sheet *sheet) {
    export_frame *list = run_allocate(run, (size_t)frames->frame_count, sizeof *list);
    NEED(list);
    const int digits = frames->frame_count > 1000 ? 4 : 3;
    for (int i = 0; i < frames->frame_count; i++) {
        const rbar_state state = series_state(frames, i);
        list[i] = (export_frame){run_format(run, "%s_%0*d", sheet->name, digits, i),
                                 layout_page_of(layout, i), layout_frame(layout, i), state.fill,
                                 state.time};
        NEED(list[i].name);
    }
    sheet->frames = list;
    return true;
}

static const char *page_name(run_state *run, const path_parts *path, const sheet_layout *layout,
                             const export_sheet *sheet, int page) {
    if (layout->kind == LAYOUT_FILES)
        return run_format(run, "%s%s", sheet->frames[page].name, path->extension);
    if (layout->page_count > 1)
        return run_format(run, "%s-%d%s", path->name, page, path->extension);
    return run_format(run, "%s%s", path->name, path->extension);
}

static bool plan_pages(run_state *run, const path_parts *path, const sheet_layout *layout,
                       sheet_files *files) {
    export_page *list = run_allocate(run, (size_t)layout->page_count, sizeof *list);
    files->pages = run_allocate(run, (size_t)layout->page_count, sizeof(output_file *));
    NEED(list && files->pages);
    for (int i = 0; i < layout->page_count; i++) {
        const page_layout size = layout_page(layout, i);
        const char *name = page_name(run, path, layout, &files->sheet, i);
        const char *whole = name ? run_format(run, "%s%s", path->folder, name) : NULL;
        NEED(whole && output_plan_image(run, whole, &files->pages[i]));
        list[i] = (export_page){name, size.width, size.height};
    }
    files->sheet.pages = list;
    return true;
}

static bool plan_metadata(run_state *run, const path_parts *path, unsigned formats,
                          sheet_files *files) {
    NEED(export_plan(run, &files->sheet, formats, &files->exports));
    files->metadata = run_allocate(run, (size_t)files->exports.count, sizeof(output_file *));
    NEED(files->metadata);
    for (int i = 0; i < files->exports.count; i++) {
        const char *whole = run_format(run, "%s%s", path->folder, files->exports.files[i].name);
        NEED(whole && output_plan(run, whole, &files->metadata[i]));
    }
    return true;
}

static bool is_pixel_art(const series *frames) {
    const scene *described = &frames->drawn->described;
    for (size_t i = 0; i < described->layer_count; i++)
        NEED(!described->layers[i].values.of[OPT_AA].is_on);
    return true;
}

bool sheet_files_plan(run_state *run, const char *path, unsigned formats, const series *frames,
                      const sheet_layout *layout, sheet_files *files) {
    path_parts parts;
    NEED(split_path(run, path, &parts));
    const bool is_one_file = layout->page_count == 1 && layout->kind != LAYOUT_FILES && !formats;
    if (!is_one_file && !parts.extension[0])
        return FAIL(path, "this sheet is several files, so -o needs a name such as bar.png");
    *files =
        (sheet_files){.path = parts,
                      .sheet = {
                          .name = parts.name,
                          .page_count = layout->page_count,
                          .fill_count = frames->fill_count,
                          .time_count = frames->time_count,
                          .fps = frames->fps,
                          .is_pixel_art = is_pixel_art(frames),
                          .is_premultiplied = frames->reduced.alpha_mode == RBAR_ALPHA_PREMULTIPLY,
                      }};
    return name_frames(run, frames, layout, &files->sheet) &&
           plan_pages(run, &parts, layout, files) && plan_metadata(run, &parts, formats, files);
}

bool sheet_files_write_metadata(run_state *run, const sheet_files *files) {
    for (int i = 0; i < files->exports.count; i++) {
        // A run of its own, so that thousands of texts do not pile up.
        run_state brief = {.context = run->context};
        export_text text;
        const bool is_written =
            export_compose(&brief, &files->sheet, &files->exports.files[i], &text) &&
            output_write(files->metadata[i], text.bytes, text.size) &&
            output_close(files->metadata[i]);
        run_end(&brief);
        NEED(is_written);
    }
    return true;
}

// Adds one name to the list, or the first and the last of several.
static const char *with_names(run_state *run, const char *list, output_file *const *outputs,
                              int count) {
    const char *between = count == 1 ? "" : count == 2 ? ", " : " to ";
    return run_format(run, "%s%s%s%s%s", list, list[0] ? ", " : "", output_name(outputs[0]),
                      between, count > 1 ? output_name(outputs[count - 1]) : "");
}

const char *sheet_files_summary(run_state *run, const sheet_files *files) {
    const char *list = with_names(run, "", files->pages, files->sheet.page_count);
    const export_file *exports = files->exports.files;
    for (int first = 0, end = 0; list && first < files->exports.count; first = end) {
        while (end < files->exports.count && exports[end].format == exports[first].format)
            end++;
        list = with_names(run, list, files->metadata + first, end - first);
    }
    return list;
}
