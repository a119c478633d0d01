// What a sheet, its pages and its frames are called, and all else that the exporters are told.
#ifndef CLI_SHEET_DESCRIBE_H
#define CLI_SHEET_DESCRIBE_H

#include "export/sheet.h"
#include "sheet/layout.h"

// "art/", "hp", "@2x" and ".png"
typedef struct sheet_name {
    const char *folder, *stem, *suffix, *extension;
    double density; // its entry in --scales, or 1
} sheet_name;

// `path` is the value of -o.
bool sheet_name_for(run_state *run, const char *path, double density, sheet_name *name);

bool describe_sheet(run_state *run, const command_line *line, const sheet_name *name,
                    const frame_set *frames, const sheet_layout *layout, export_sheet *sheet);

#endif
