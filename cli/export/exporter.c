#include "export/exporter.h"

#include "text/words.h"

frame_span all_frames(const export_sheet *sheet) {
    return (frame_span){0, sheet->fill_count * sheet->time_count};
}

static int frames_before_page(const export_sheet *sheet, int page) {
    frame_span rest = all_frames(sheet);
    while (rest.first < rest.end) {
        const int middle = (rest.first + rest.end) / 2;
        if (sheet->frames[middle].page < page)
            rest.first = middle + 1;
        else
            rest.end = middle;
    }
    return rest.first;
}

frame_span frames_of_page(const export_sheet *sheet, int page) {
    return (frame_span){frames_before_page(sheet, page), frames_before_page(sheet, page + 1)};
}

frame_span frames_of_fill(const export_sheet *sheet, int fill) {
    return (frame_span){fill * sheet->time_count, (fill + 1) * sheet->time_count};
}

int loop_count(const export_sheet *sheet) {
    return sheet->fill_count > 1 && sheet->time_count > 1 ? sheet->fill_count : 0;
}

writer file_name_for(const export_sheet *sheet, const exporter *format, int page) {
    writer name = {0};
    put(&name, "%s", sheet->name);
    if (format->write_page && sheet->page_count > 1)
        put(&name, "-%d", page);
    put(&name, "%s", format->extension);
    return name;
}

const char *browser_caveat(const export_sheet *sheet) {
    const char *file = sheet->pages[0].file;
    if (rbar_priv_has_extension(file, ".tga"))
        return "browsers do not read TGA; write a PNG";
    return rbar_priv_has_extension(file, ".bmp")
               ? "BMP is a large download for a browser, and PixiJS does not load it; write a PNG"
               : NULL;
}
