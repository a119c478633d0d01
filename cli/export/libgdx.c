// The atlas of libGDX and Spine, in the older field order that every reader accepts.
#include <string.h>

#include "export/exporter.h"
#include "text/words.h"

// Java trims spaces and control characters from a line, and JavaScript Unicode's spaces too.
static bool starts_with_space(const char *text) {
    static const char *const wide_spaces[] = {
        "\u00a0", "\u1680", "\u2000", "\u2001", "\u2002", "\u2003", "\u2004",
        "\u2005", "\u2006", "\u2007", "\u2008", "\u2009", "\u200a", "\u2028",
        "\u2029", "\u202f", "\u205f", "\u3000", "\ufeff",
    };
    for (size_t i = 0; i < COUNT_OF(wide_spaces); i++) {
        if (rbar_priv_after_prefix(text, wide_spaces[i]))
            return true;
    }
    return (unsigned char)text[0] <= ' ';
}

// The format has no escapes: a name is a line, and a line with a colon is a field.
static const char *atlas_objection(const char *name) {
    if (!name[0])
        return "is empty";
    if (strpbrk(name, "\r\n"))
        return "has a line break";
    if (strchr(name, ':'))
        return "has a colon";
    if (starts_with_space(name) || (unsigned char)name[strlen(name) - 1] <= ' ')
        return "begins or ends with a space";
    return NULL;
}

static void put_region(writer *out, const char *name, rbar_rect rect, int index) {
    put(out, "%s\n  rotate: false\n  xy: %d, %d\n", name, rect.x, rect.y);
    put(out, "  size: %d, %d\n  orig: %d, %d\n", rect.width, rect.height, rect.width, rect.height);
    put(out, "  offset: 0, 0\n  index: %d\n", index);
}

static void write_atlas(writer *out, const export_sheet *sheet) {
    const char *filter = sheet->is_pixel_art ? "Nearest" : "Linear";
    for (int index = 0; index < sheet->page_count; index++) {
        const export_page *page = &sheet->pages[index];
        put(out, "\n%s\nsize: %d, %d\n", page->file, page->width, page->height);
        put(out, "format: RGBA8888\nfilter: %s, %s\nrepeat: none\n", filter, filter);
        // Older readers do not know this field, so it is there only when it matters.
        if (sheet->is_premultiplied)
            put(out, "pma: true\n");
        const frame_span frames = frames_of_page(sheet, index);
        for (int i = frames.first; i < frames.end; i++)
            put_region(out, sheet->name, sheet->frames[i].rect, i);
    }
}

const exporter libgdx_exporter = {
    .extension = ".atlas",
    .signature = "\n  rotate: false\n  xy: ",
    .objection = atlas_objection,
    .write = write_atlas,
};
