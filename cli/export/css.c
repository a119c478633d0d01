// A style sheet with a class for each frame.
#include <ctype.h>
#include <string.h>

#include "export/exporter.h"

// Spaces separate an element's classes, so no escape would let one match a name that holds them.
static void put_class(writer *out, const char *name) {
    put(out, ".");
    for (size_t i = 0; name[i]; i++) {
        const unsigned char c = (unsigned char)name[i];
        const bool starts_number = isdigit(c) && i == (name[0] == '-' ? 1 : 0);
        if (strchr(" \t\n\f\r", c))
            put(out, "_");
        else if (starts_number || iscntrl(c))
            put(out, "\\%x ", c);
        else
            put(out, ispunct(c) && c != '-' && c != '_' ? "\\%c" : "%c", c);
    }
}

static void write_classes(writer *out, const export_sheet *sheet) {
    put(out, "@charset \"UTF-8\";\n");
    for (int i = 0; i < all_frames(sheet).end; i++) {
        const export_frame *frame = &sheet->frames[i];
        put_class(out, frame->name);
        put(out, " { width: %dpx; height: %dpx; background-image: url(", frame->rect.width,
            frame->rect.height);
        put_url(out, sheet->pages[frame->page].file);
        put(out, "); background-position: %dpx %dpx; }\n", -frame->rect.x, -frame->rect.y);
    }
}

static const char *alpha_caveat(const export_sheet *sheet) {
    return sheet->is_premultiplied
               ? "browsers expect straight alpha, and will show premultiplied edges too dark"
               : NULL;
}

const exporter css_exporter = {
    .extension = ".css",
    .signature = "px; background-image: url(\"",
    .caveats = {alpha_caveat, browser_caveat},
    .write = write_classes,
};
