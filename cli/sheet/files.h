// The files of a sheet: what its pages and frames are called, and the metadata beside them.
#ifndef CLI_SHEET_FILES_H
#define CLI_SHEET_FILES_H

#include "export/export.h"
#include "files/output.h"
#include "sheet/layout.h"
#include "sheet/series.h"

// "art/", "hp" and ".png"
typedef struct path_parts {
    const char *folder, *name, *extension;
} path_parts;

typedef struct sheet_files {
    path_parts path;
    export_sheet sheet;
    export_list exports;
    output_file **pages, **metadata; // one for each page, and for each export
} sheet_files;

// Names every file, and refuses what could not be written. `formats` is as for export_plan().
bool sheet_files_plan(run_state *run, const char *path, unsigned formats, const series *frames,
                      const sheet_layout *layout, sheet_files *files);

bool sheet_files_write_metadata(run_state *run, const sheet_files *files);

// "hp-0.png to hp-2.png, hp.lua", or NULL if there is no memory.
const char *sheet_files_summary(run_state *run, const sheet_files *files);

#endif
