#include "label/glyph.h"

#include <math.h>
#include <stdlib.h>

// Enough for the whole built-in face at the largest size.
enum {
    MAX_PIXELS_IN_ALL = 1 << 27
};

static size_t area_of(rbar_rect box) {
    return (size_t)box.width * (size_t)box.height;
}

static rbar_rect box_around(const round_pen *pen) {
    if (pen->vertex_count == 0)
        return (rbar_rect){0};
    float left = INFINITY, top = INFINITY, right = -INFINITY, bottom = -INFINITY;
    for (size_t i = 0; i < pen->vertex_count; i++) {
        left = fminf(left, floorf(pen->vertices[i].x));
        top = fminf(top, floorf(pen->vertices[i].y));
        right = fmaxf(right, ceilf(pen->vertices[i].x));
        bottom = fmaxf(bottom, ceilf(pen->vertices[i].y));
    }
    return (rbar_rect){(int)left, (int)top, (int)(right - left), (int)(bottom - top)};
}

static bool retrace(const typeface *face, uint32_t character, float radius, round_pen *pen) {
    pen->radius = radius;
    pen->vertex_count = 0;
    face->trace(face, character, pen);
    return !pen->out_of_memory || FAIL(NULL, "out of memory");
}

static bool draw_strokes(run_state *run, const round_pen *pen, bool no_aa, rbar_rect box,
                         uint8_t *coverage) {
    const rbar_mesh mesh = {
        .vertices = pen->vertices, .vertex_count = pen->vertex_count, .no_aa = no_aa};
    rbar_target sheet = {.x = -box.x, .y = -box.y};
    rbar_status status =
        rbar_image_create(run->context, box.width, box.height, RBAR_RGBA8_PREMUL, &sheet.image);
    if (status == RBAR_OK)
        status = rbar_mesh_draw(run->context, &sheet, &mesh);
    const uint8_t *pixels = sheet.image.pixels;
    for (size_t i = 0; status == RBAR_OK && i < area_of(box); i++)
        coverage[i] = pixels[4 * i + 3];
    rbar_image_destroy(&sheet.image);
    return run_check(run, NULL, status);
}

static bool reserve_pixels(glyph_press *press, rbar_rect box) {
    press->pixels_used += (double)box.width * box.height;
    if (box.width > RBAR_MAX_SIDE || box.height > RBAR_MAX_SIDE ||
        press->pixels_used > MAX_PIXELS_IN_ALL)
        return FAIL(press->size_source,
                    "the label is too large: its characters may take %d pixels together, and %d "
                    "on a side",
                    MAX_PIXELS_IN_ALL, RBAR_MAX_SIDE);
    return true;
}

static void fill_body(const glyph_press *press, uint32_t character, const glyph *result) {
    press->face->fill(press->face, character, result->box, result->body);
    for (size_t i = 0; press->no_aa && i < area_of(result->box); i++)
        result->body[i] = result->body[i] >= 128 ? 255 : 0;
}

static bool prepare_with_pen(run_state *run, glyph_press *press, uint32_t character, round_pen *pen,
                             glyph *result) {
    const typeface *face = press->face;
    const float radius = face->pen_radius ? face->pen_radius(face) : 0;
    TRY(retrace(face, character, radius + press->outline_width, pen));
    const rbar_rect box = box_around(pen);
    if (area_of(box) == 0)
        return true;
    TRY(reserve_pixels(press, box));
    *result = (glyph){.box = box, .body = run_allocate(run, area_of(box), 1)};
    TRY(result->body);
    if (press->outline_width > 0) {
        result->outline = run_allocate(run, area_of(box), 1);
        TRY(result->outline && draw_strokes(run, pen, press->no_aa, box, result->outline));
    }
    if (!face->fill)
        return retrace(face, character, radius, pen) &&
               draw_strokes(run, pen, press->no_aa, box, result->body);
    fill_body(press, character, result);
    return true;
}

bool glyph_prepare(run_state *run, glyph_press *press, uint32_t character, glyph *result) {
    round_pen pen = {0};
    *result = (glyph){0};
    const bool is_done = prepare_with_pen(run, press, character, &pen, result);
    free(pen.vertices);
    return is_done;
}
