#include "export/export.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "export/exporter.h"

static const exporter *const exporters[EXPORT_FORMAT_COUNT] = {
    [EXPORT_JSON] = &json_exporter,   [EXPORT_PHASER] = &phaser_exporter,
    [EXPORT_GODOT] = &godot_exporter, [EXPORT_LUA] = &lua_exporter,
    [EXPORT_CSS] = &css_exporter,     [EXPORT_LIBGDX] = &libgdx_exporter,
};

// Hands the bytes to the run.
static bool finish(run_state *run, writer out) {
    NEED(run_adopt(run, out.bytes, free));
    return !out.has_failed || FAIL(NULL, "out of memory");
}

static const char *objection_to(const char *name, const exporter *format) {
    json_t *checked = json_string(name);
    const bool is_utf8 = checked != NULL;
    json_decref(checked);
    if (!is_utf8 && !format->holds_any_bytes)
        return "is not UTF-8";
    return format->objection ? format->objection(name) : NULL;
}

// Pages and frames only add digits and an extension to the sheet's name.
static bool check_name(const export_sheet *sheet, export_format format) {
    const char *objection = objection_to(sheet->name, exporters[format]);
    return !objection ||
           FAIL(sheet->pages[0].file, "--export %s cannot hold a name that %s; choose another",
                rbar_priv_options[OPT_EXPORT].choices[format], objection);
}

static bool note_caveats(run_state *run, const export_sheet *sheet, export_format format) {
    for (int i = 0; i < MAX_CAVEATS && exporters[format]->caveats[i]; i++) {
        const char *text = exporters[format]->caveats[i](sheet);
        NEED(!text || run_note(run, sheet->pages[0].file, "--export %s: %s",
                               rbar_priv_options[OPT_EXPORT].choices[format], text));
    }
    return true;
}

static int file_count(const export_sheet *sheet, unsigned formats, export_format format) {
    if (!(formats & 1u << format))
        return 0;
    return exporters[format]->write_page ? sheet->page_count : 1;
}

bool export_plan(run_state *run, const export_sheet *sheet, unsigned formats, export_list *list) {
    size_t total = 0;
    for (export_format format = 0; format < EXPORT_FORMAT_COUNT; format++) {
        const int count = file_count(sheet, formats, format);
        NEED(count == 0 || check_name(sheet, format));
        total += (size_t)count;
    }
    export_file *files = run_allocate(run, total, sizeof *files);
    NEED(files);
    *list = (export_list){files, (int)total};
    for (export_format format = 0; format < EXPORT_FORMAT_COUNT; format++) {
        const int count = file_count(sheet, formats, format);
        NEED(count == 0 || note_caveats(run, sheet, format));
        for (int page = 0; page < count; page++) {
            const writer name = file_name_for(sheet, exporters[format], page);
            NEED(finish(run, name));
            *files++ = (export_file){name.bytes, format, page};
        }
    }
    return true;
}

static writer compose(const export_sheet *sheet, const export_file *file) {
    writer out = {0};
    const exporter *format = exporters[file->format];
    if (format->write_page)
        format->write_page(&out, sheet, file->page);
    else
        format->write(&out, sheet);
    return out;
}

bool export_compose(run_state *run, const export_sheet *sheet, const export_file *file,
                    export_text *text) {
    const writer out = compose(sheet, file);
    NEED(finish(run, out));
    *text = (export_text){out.bytes, out.size};
    return true;
}

const char *export_extension(export_format format) {
    return exporters[format]->extension;
}

bool export_is_outdated(const export_sheet *sheet, const export_file *file, const char *text) {
    if (!strstr(text, exporters[file->format]->signature))
        return false;
    if (file->page >= sheet->page_count)
        return true;
    const writer now = compose(sheet, file);
    const bool differs = !now.has_failed && strcmp(now.bytes, text) != 0;
    free(now.bytes);
    return differs;
}
