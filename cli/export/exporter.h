// What each format provides, and what the formats share.
#ifndef CLI_EXPORT_EXPORTER_H
#define CLI_EXPORT_EXPORTER_H

#include "base/run.h"
#include "export/sheet.h"
#include "export/writer.h"

// What an engine will get wrong although the file is right, or NULL.
typedef const char *caveat(const export_sheet *sheet);

enum {
    MAX_CAVEATS = 3
};

typedef struct exporter {
    const char *extension;
    const char *signature; // is in each file that it writes, and in few others
    bool holds_any_bytes;  // and not only UTF-8
    // What about a sheet's name the format cannot hold, or NULL. The function may be NULL too.
    const char *(*objection)(const char *name);
    caveat *caveats[MAX_CAVEATS];
    // One of the two: a file for the whole sheet, or one for each page.
    void (*write)(writer *out, const export_sheet *sheet);
    void (*write_page)(writer *out, const export_sheet *sheet, int page);
} exporter;

extern const exporter json_exporter, phaser_exporter, godot_exporter, lua_exporter, css_exporter,
    libgdx_exporter;

// The frames from `first` up to, and without, `end`.
typedef struct frame_span {
    int first, end;
} frame_span;

frame_span all_frames(const export_sheet *sheet);
frame_span frames_of_page(const export_sheet *sheet, int page);
frame_span frames_of_fill(const export_sheet *sheet, int fill);

// With several fills and several times, each fill is an animation of its own.
int loop_count(const export_sheet *sheet);

// `page` counts only in a format with a file for each. Free the bytes.
writer file_name_for(const export_sheet *sheet, const exporter *format, int page);

// For the formats that are read in a browser.
caveat browser_caveat;

#endif
