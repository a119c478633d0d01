// A Lua 5.1 module, for LÖVE, Roblox and the like.
#include <string.h>

#include "export/exporter.h"

#define HEADING "-- A sprite sheet from radialbar."

// The small addend lifts a half or a whole that was typed in decimals, and is stored just below.
static const char lookup[] =
    "-- Gives the page's index and the frame for a value. Only the ends of the range get the "
    "first\n"
    "-- and the last frame. `time` is optional, and loops from 0 to 1.\n"
    "function sheet.frame_for(value, time)\n"
    "  local from, to = sheet.frames[1].fill, sheet.frames[#sheet.frames].fill\n"
    "  local share = from == to and 0 or (value - from) / (to - from)\n"
    "  local last, step = sheet.fills - 1, 0\n"
    "  if share >= 1 then\n"
    "    step = last\n"
    "  elseif share > 0 then\n"
    "    step = math.max(1, math.min(math.floor(share * last + 0.5 + 1e-11), last - 1))\n"
    "  end\n"
    "  local phase = math.floor((time or 0) * sheet.times + 1e-11) % sheet.times\n"
    "  local frame = sheet.frames[step * sheet.times + phase + 1]\n"
    "  return frame.page, frame\n"
    "end\n";

// Always three digits, since a digit may follow.
static void put_decimal_escape(writer *out, unsigned char control) {
    put(out, "\\%03d", control);
}

static void put_page(writer *out, const export_page *page) {
    put(out, "    {file = ");
    put_quoted(out, page->file, put_decimal_escape);
    put(out, ", w = %d, h = %d},\n", page->width, page->height);
}

static void put_frame(writer *out, const export_frame *frame) {
    put(out, "    {page = %d, x = %d, y = %d, w = %d, h = %d, fill = ", frame->page + 1,
        frame->rect.x, frame->rect.y, frame->rect.width, frame->rect.height);
    put_number(out, frame->fill);
    put(out, ", time = ");
    put_number(out, frame->time);
    put(out, "},\n");
}

static void write_module(writer *out, const export_sheet *sheet) {
    put(out, HEADING "\nlocal sheet = {\n  name = ");
    put_quoted(out, sheet->name, put_decimal_escape);
    put(out, ",\n  fills = %d,\n  times = %d,\n  fps = ", sheet->fill_count, sheet->time_count);
    put_number(out, sheet->fps);
    put(out, ",\n  premultiplied = ");
    put_boolean(out, sheet->is_premultiplied);
    put(out, ",\n  pages = {\n");
    for (int page = 0; page < sheet->page_count; page++)
        put_page(out, &sheet->pages[page]);
    put(out, "  },\n  frames = {\n");
    for (int i = 0; i < all_frames(sheet).end; i++)
        put_frame(out, &sheet->frames[i]);
    put(out, "  },\n}\n\n%s\nreturn sheet\n", lookup);
}

static const char *love_caveat(const export_sheet *sheet) {
    return strpbrk(sheet->name, "\\:") ? "LÖVE cannot open a file with \\ or : in its name" : NULL;
}

const exporter lua_exporter = {
    .extension = ".lua",
    .signature = HEADING,
    .holds_any_bytes = true,
    .caveats = {love_caveat},
    .write = write_module,
};
