// Frames as the bytes of a C array. The layouts are LVGL's, but for the palette, which is apart.
#ifndef CLI_EXPORT_PIXELS_H
#define CLI_EXPORT_PIXELS_H

#include "export/sheet.h"
#include "export/writer.h"

// Of the first plane.
int bits_per_pixel(const export_sheet *sheet);
int stride_of(const export_sheet *sheet, int width);

// These list bytes, each with a comma after it. The palette has B, G, R and A for every index.
void put_palette_bytes(writer *out, const export_sheet *sheet);
void put_pixel_bytes(writer *out, const export_sheet *sheet, const rbar_image *part);

#endif
