// The round pen, the coverage that it gives a character, and a context's cache of such glyphs.
#include <math.h>

#include "core/context.h"
#include "core/image.h"
#include "core/maths.h"
#include "raster/draw.h"
#include "text/typeface.h"

// ---- The pen

enum {
    MAX_ARC_PIECES = 128
};

typedef struct unit_arc {
    rbar_point points[MAX_ARC_PIECES + 1];
    int pieces;
} unit_arc;

static rbar_point moved(rbar_point from, rbar_point direction, float distance) {
    return (rbar_point){from.x + direction.x * distance, from.y + direction.y * distance};
}

static rbar_point quarter_turned(rbar_point v) {
    return (rbar_point){-v.y, v.x};
}

static rbar_point opposite(rbar_point v) {
    return (rbar_point){-v.x, -v.y};
}

static float dot(rbar_point a, rbar_point b) {
    return a.x * b.x + a.y * b.y;
}

float rbar_priv_distance_between(rbar_point a, rbar_point b) {
    const rbar_point step = moved(b, a, -1);
    return sqrtf(dot(step, step));
}

static rbar_point heading(rbar_point from, rbar_point to) {
    const float length = rbar_priv_distance_between(from, to);
    return (rbar_point){(to.x - from.x) / length, (to.y - from.y) / length};
}

// The shorter way between two unit vectors. Halving angles takes only square roots, which are the
// same on every machine.
static void arc_between(rbar_point from, rbar_point to, float radius, unit_arc *arc) {
    arc->pieces = 1;
    float cosine = sqrtf((1 + dot(from, to)) / 2); // of half a piece's angle
    for (; radius * (1 - cosine) > CURVE_TOLERANCE && arc->pieces < MAX_ARC_PIECES;
         arc->pieces *= 2)
        cosine = sqrtf((1 + cosine) / 2);
    arc->points[0] = from;
    arc->points[arc->pieces] = to;
    for (int step = arc->pieces / 2; step > 0; step /= 2) {
        for (int i = step; i < arc->pieces; i += 2 * step)
            arc->points[i] = heading(opposite(arc->points[i - step]), arc->points[i + step]);
    }
}

static void put_triangle(round_pen *pen, rbar_point a, rbar_point b, rbar_point c) {
    if (pen->vertex_count + 3 > pen->vertex_room) {
        const size_t room = 2 * pen->vertex_room + 1024;
        rbar_vertex *grown = rbar_priv_resize(
            pen->context, pen->vertices, pen->vertex_count * sizeof *grown, room * sizeof *grown);
        if (!grown) {
            pen->out_of_memory = true;
            return;
        }
        pen->vertices = grown;
        pen->vertex_room = room;
    }
    const rbar_point corners[] = {a, b, c};
    for (int i = 0; i < 3; i++)
        pen->vertices[pen->vertex_count++] =
            (rbar_vertex){.x = corners[i].x, .y = corners[i].y, .color = {1, 1, 1, 1}};
}

static void put_wedge(round_pen *pen, rbar_point from, rbar_point to) {
    unit_arc arc;
    arc_between(from, to, pen->radius, &arc);
    for (int i = 0; i < arc.pieces; i++)
        put_triangle(pen, pen->at, moved(pen->at, arc.points[i], pen->radius),
                     moved(pen->at, arc.points[i + 1], pen->radius));
}

static void put_dot(round_pen *pen) {
    rbar_point from = {1, 0};
    for (int quarter = 0; quarter < 4; quarter++, from = quarter_turned(from))
        put_wedge(pen, from, quarter_turned(from));
}

// Each half of a line is a quad of its own, so that it shares whole edges with the joints.
static void put_half_line(round_pen *pen, rbar_point to, rbar_point last_side, rbar_point side) {
    if (dot(last_side, side) > 0)
        put_wedge(pen, last_side, side);
    const rbar_point far_corner = moved(to, side, pen->radius);
    put_triangle(pen, pen->at, moved(pen->at, side, pen->radius), far_corner);
    put_triangle(pen, pen->at, far_corner, to);
}

void rbar_priv_pen_start(round_pen *pen, rbar_point at) {
    pen->at = at;
    pen->side = (rbar_point){0, 0};
}

void rbar_priv_pen_line(round_pen *pen, rbar_point to) {
    if (rbar_priv_distance_between(pen->at, to) < CURVE_TOLERANCE)
        return;
    const rbar_point side = quarter_turned(heading(pen->at, to));
    if (dot(pen->side, side) <= 0)
        put_dot(pen);
    put_half_line(pen, to, pen->side, side);
    put_half_line(pen, to, opposite(pen->side), opposite(side));
    pen->at = to;
    pen->side = side;
}

void rbar_priv_pen_round_corner(round_pen *pen, rbar_point corner, rbar_point next, float reach) {
    if (reach < CURVE_TOLERANCE) {
        rbar_priv_pen_line(pen, corner);
        return;
    }
    const rbar_point in = heading(pen->at, corner), out = heading(corner, next);
    const float sine = dot(quarter_turned(in), out);
    if (fabsf(sine) < 1e-3F) {
        rbar_priv_pen_line(pen, corner);
        return;
    }
    // Its sign says on which side of the stroke the centre lies.
    const float radius = reach * (1 + dot(in, out)) / sine;
    const rbar_point center = moved(moved(corner, in, -reach), quarter_turned(in), radius);
    unit_arc arc;
    arc_between(quarter_turned(in), quarter_turned(out), fabsf(radius), &arc);
    for (int i = 0; i <= arc.pieces; i++)
        rbar_priv_pen_line(pen, moved(center, arc.points[i], -radius));
}

void rbar_priv_pen_finish(round_pen *pen) {
    put_dot(pen);
}

// ---- Glyphs

// Enough for all the built-in numerals at the largest size.
enum {
    MAX_PIXELS_IN_ALL = 1 << 27
};

static rbar_rect box_around(const round_pen *pen) {
    if (pen->vertex_count == 0)
        return (rbar_rect){0};
    float left = INFINITY, top = INFINITY, right = -INFINITY, bottom = -INFINITY;
    for (const rbar_vertex *corner = pen->vertices; corner < pen->vertices + pen->vertex_count;
         corner++) {
        left = minf(left, corner->x);
        top = minf(top, corner->y);
        right = maxf(right, corner->x);
        bottom = maxf(bottom, corner->y);
    }
    const int x = floor_to_int(left), y = floor_to_int(top);
    return (rbar_rect){x, y, ceil_to_int(right) - x, ceil_to_int(bottom) - y};
}

static bool retrace(memory_pool *pool, const typeface *face, uint32_t character, float radius,
                    round_pen *pen) {
    pen->radius = radius;
    pen->vertex_count = 0;
    face->trace(face, character, pen);
    return !pen->out_of_memory || LACK_MEMORY(pool);
}

static bool draw_strokes(memory_pool *pool, const round_pen *pen, bool no_aa, rbar_rect box,
                         uint8_t *coverage) {
    const rbar_mesh mesh = {
        .vertices = pen->vertices, .vertex_count = pen->vertex_count, .no_aa = no_aa};
    return rbar_priv_pool_check(pool, NULL,
                                rbar_priv_mesh_coverage(pool->context, &mesh, box, coverage));
}

static bool reserve_pixels(memory_pool *pool, glyph_press *press, rbar_rect box) {
    press->pixels_used += (double)box.width * box.height;
    if (box.width > RBAR_MAX_SIDE || box.height > RBAR_MAX_SIDE ||
        press->pixels_used > MAX_PIXELS_IN_ALL)
        return REFUSE_EXCESS(
            pool, press->size_source,
            "the label is too large: its characters may take %d pixels together, and %d "
            "on a side",
            MAX_PIXELS_IN_ALL, RBAR_MAX_SIDE);
    return true;
}

static bool fill_body(const glyph_press *press, uint32_t character, const glyph *result) {
    NEED(press->face->fill(press->face, character, result->box, result->body));
    for (size_t i = 0; press->no_aa && i < (size_t)rect_area(result->box); i++)
        result->body[i] = result->body[i] >= 128 ? 255 : 0;
    return true;
}

static bool prepare_with_pen(memory_pool *pool, glyph_press *press, uint32_t character,
                             round_pen *pen, glyph *result) {
    const typeface *face = press->face;
    const float radius = face->pen_radius ? face->pen_radius(face) : 0;
    NEED(retrace(pool, face, character, radius + press->outline_width, pen));
    const rbar_rect box = box_around(pen);
    if (rect_is_empty(box))
        return true;
    NEED(reserve_pixels(pool, press, box));
    *result = (glyph){.box = box, .body = rbar_priv_pool_take(pool, (size_t)rect_area(box), 1)};
    NEED(result->body);
    if (press->outline_width > 0) {
        result->outline = rbar_priv_pool_take(pool, (size_t)rect_area(box), 1);
        NEED(result->outline && draw_strokes(pool, pen, press->no_aa, box, result->outline));
    }
    if (!face->fill)
        return (press->outline_width == 0 || retrace(pool, face, character, radius, pen)) &&
               draw_strokes(pool, pen, press->no_aa, box, result->body);
    return fill_body(press, character, result) || LACK_MEMORY(pool);
}

const glyph *rbar_priv_glyphs_prepare(memory_pool *pool, glyph_press *press,
                                      const uint32_t *characters, int count) {
    round_pen pen = {.context = pool->context};
    glyph *glyphs = rbar_priv_pool_take(pool, (size_t)count, sizeof *glyphs);
    for (int i = 0; glyphs && i < count; i++)
        if (!prepare_with_pen(pool, press, characters[i], &pen, &glyphs[i]))
            glyphs = NULL;
    rbar_priv_release(pen.vertices);
    return glyphs;
}

// ---- The cache

// Maxima of equal length share a size, so even a crowd of labels needs few sets.
enum {
    MAX_CACHED_SETS = 64,
    MAX_CACHED_PIXELS = 1 << 25, // a single set may have more
};

typedef struct cached_set {
    uint64_t key;
    const glyph *glyphs;
    double pixels;
    memory_pool pool;
} cached_set;

typedef struct glyph_cache {
    cached_set sets[MAX_CACHED_SETS]; // the one used last comes first
    int count;
} glyph_cache;

static void release_cache(glyph_cache *cache) {
    for (int i = 0; i < cache->count; i++)
        rbar_priv_pool_free(&cache->sets[i].pool);
    rbar_priv_release(cache);
}

static void put_first(glyph_cache *cache, int vacant, cached_set set) {
    for (int i = vacant; i > 0; i--)
        cache->sets[i] = cache->sets[i - 1];
    cache->sets[0] = set;
}

const glyph *rbar_priv_glyph_cache_find(rbar_context *context, uint64_t key) {
    glyph_cache *cache = context->glyph_cache;
    for (int i = 0; cache && i < cache->count; i++) {
        if (cache->sets[i].key == key) {
            put_first(cache, i, cache->sets[i]);
            return cache->sets[0].glyphs;
        }
    }
    return NULL;
}

bool rbar_priv_glyph_cache_add(memory_pool *pool, uint64_t key, const glyph *glyphs,
                               double pixels) {
    rbar_context *context = pool->context;
    if (!context->glyph_cache) {
        context->glyph_cache = rbar_priv_allocate_zeros(context, 1, sizeof(glyph_cache));
        NEED(context->glyph_cache || LACK_MEMORY(pool));
        context->release_glyph_cache = release_cache;
    }
    glyph_cache *cache = context->glyph_cache;
    int kept = 0;
    for (double room = MAX_CACHED_PIXELS - pixels;
         kept < mini(cache->count, MAX_CACHED_SETS - 1) && cache->sets[kept].pixels <= room; kept++)
        room -= cache->sets[kept].pixels;
    while (cache->count > kept)
        rbar_priv_pool_free(&cache->sets[--cache->count].pool);
    put_first(cache, cache->count++, (cached_set){key, glyphs, pixels, *pool});
    pool->possessions = NULL;
    return true;
}
