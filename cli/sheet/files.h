// The files of a sheet: its pages, and the exports beside them.
#ifndef CLI_SHEET_FILES_H
#define CLI_SHEET_FILES_H

#include "export/export.h"
#include "files/output.h"
#include "sheet/describe.h"

typedef struct sheet_files {
    sheet_name name;
    export_sheet sheet;
    export_list exports;
    output_file **pages, **exported; // one for each page, and for each export
} sheet_files;

// Refuses what could not be written. The files have their name already.
bool sheet_files_plan(run_state *run, const command_line *line, const frame_set *frames,
                      const sheet_layout *layout, sheet_files *files);

bool sheet_files_write_exports(run_state *run, const frame_set *frames, const sheet_files *files);

// "hp-0.png to hp-2.png, hp.lua", or NULL if there is no memory.
const char *sheet_files_summary(run_state *run, const sheet_files *files);

#endif
