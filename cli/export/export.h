// The files that tell an engine where a sheet's frames are. Nothing here touches the disk.
#ifndef CLI_EXPORT_EXPORT_H
#define CLI_EXPORT_EXPORT_H

#include "base/run.h"
#include "export/sheet.h"
#include "scene/options/table.h"

typedef struct export_file {
    const char *name; // without a folder; it belongs beside the pages
    export_format format;
    int page; // the one that it describes, in a format with a file for each
} export_file;

typedef struct export_list {
    const export_file *files;
    int count;
} export_list;

typedef struct export_text {
    const char *bytes;
    size_t size;
} export_text;

// Lists the files of some formats: `formats` has the bit 1 << format for each, and may be 0.
// Refuses a sheet that one of them cannot hold, so call it before anything is drawn.
bool export_plan(run_state *run, const export_sheet *sheet, unsigned formats, export_list *list);

// The content of a planned file, which lasts until the run ends. Only memory can run out here.
bool export_compose(run_state *run, const export_sheet *sheet, const export_file *file,
                    export_text *text);

const char *export_extension(export_format format);

// Whether the text of a file that lies about looks like that format's, and is not this sheet's.
bool export_is_outdated(const export_sheet *sheet, const export_file *file, const char *text);

#endif
