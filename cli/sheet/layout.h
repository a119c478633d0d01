// Where a sheet's frames go: the arithmetic of grids and pages.
#ifndef CLI_SHEET_LAYOUT_H
#define CLI_SHEET_LAYOUT_H

#include "base/report.h"
#include "scene/options/value.h"

typedef struct sheet_layout {
    layout_kind kind;
    int frame_count, frame_width, frame_height;
    int padding, extrude;
    bool pads_to_power_of_two;
    bool keeps_columns; // even on a page that has fewer frames
    int columns, rows;  // of a full page
    int page_count;
} sheet_layout;

typedef struct page_layout {
    int frame_count;
    int width, height;
} page_layout;

// Refuses flags that do not go together, and pages beyond the limits.
bool layout_plan(const settings *flags, int frame_count, int frame_width, int frame_height,
                 sheet_layout *layout);

// No page is larger than the first.
page_layout layout_page(const sheet_layout *layout, int page);

int layout_page_of(const sheet_layout *layout, int frame);

// On its page, without the extrusion.
rbar_rect layout_frame(const sheet_layout *layout, int frame);

#endif
