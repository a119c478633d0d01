// A baked sheet, as the exporters see it.
#ifndef CLI_EXPORT_SHEET_H
#define CLI_EXPORT_SHEET_H

#include "radialbar.h"

typedef struct export_page {
    const char *file; // without a folder: "hp-0.png"
    int width, height;
} export_page;

typedef struct export_frame {
    const char *name; // "hp_007"
    int page;
    rbar_rect rect; // without extrusion or padding
    double fill, time;
} export_frame;

// With --layout files, each frame is a page.
typedef struct export_sheet {
    const char *name; // without a folder or an extension: "hp"
    const export_page *pages;
    int page_count;
    // Frame i * time_count + j is fill i at time j. The fills are evenly spaced, and may fall. A
    // page holds at least one frame, and all of its frames come before the next page's.
    const export_frame *frames;
    int fill_count, time_count;
    double fps;
    bool is_premultiplied;
    bool is_pixel_art; // and so is best drawn without smoothing
} export_sheet;

#endif
