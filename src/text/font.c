// A face from a font file. The parts of stb_truetype used here need only arithmetic and sqrt.
#include <math.h>

#include "core/memory.h"
#include "text/font_check.h"
#include "text/typeface.h"

// stb_truetype gives up quietly on most allocations that fail, and does not check two of them. So
// a failure is noted here, and a spare block is taken ahead for each of the two.
typedef struct font_memory {
    const rbar_context *context;
    void *spare;
    size_t spare_size;
    bool has_failed;
} font_memory;

static void *allocate_for_font(size_t size, font_memory *memory) {
    void *block = rbar_priv_allocate(memory->context, size);
    memory->has_failed |= !block;
    if (!block && size == memory->spare_size) {
        block = memory->spare;
        memory->spare = NULL;
    }
    return block;
}

static bool take_spare(font_memory *memory, size_t size) {
    rbar_priv_release(memory->spare);
    memory->spare = rbar_priv_allocate(memory->context, size);
    memory->spare_size = size;
    memory->has_failed |= !memory->spare;
    return !memory->has_failed;
}

#define STBTT_malloc allocate_for_font
#define STBTT_free(block, memory) ((void)(memory), rbar_priv_release(block))
#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
// It asserts on formats that it does not know, and then goes on to report them properly.
#define STBTT_assert(condition) ((void)0)
// GCC reports stb's unused static functions at the end of the file, so this cannot be popped.
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_truetype.h>

enum {
    MAX_CURVE_PIECES = 64
};

static float scale_of(const typeface *face) {
    return stbtt_ScaleForMappingEmToPixels(face->font, face->size);
}

static int in_pixels(const typeface *face, int font_units) {
    return (int)roundf((float)font_units * scale_of(face));
}

static bool has(const typeface *face, uint32_t character) {
    const stbtt_fontinfo *font = face->font;
    const int index = stbtt_FindGlyphIndex(font, (int)character);
    return index > 0 && index < font->numGlyphs;
}

static int advance(const typeface *face, uint32_t character) {
    int width;
    stbtt_GetCodepointHMetrics(face->font, (int)character, &width, NULL);
    return in_pixels(face, width);
}

static int kerning(const typeface *face, uint32_t left, uint32_t right) {
    return in_pixels(face, stbtt_GetCodepointKernAdvance(face->font, (int)left, (int)right));
}

static float digit_middle(const typeface *face) {
    int left, bottom, right, top;
    if (!has(face, '0') || !stbtt_GetCodepointBox(face->font, '0', &left, &bottom, &right, &top))
        return -0.35F * face->size;
    return -(float)(bottom + top) / 2 * scale_of(face);
}

static rbar_point between(rbar_point a, rbar_point b, float share) {
    return (rbar_point){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

// A Bézier curve from where the pen is. It strays from n chords by less than its length over n².
static void trace_curve(round_pen *pen, const rbar_point *controls, int degree) {
    rbar_point points[4] = {pen->at};
    float length = 0;
    for (int i = 0; i < degree; i++) {
        points[i + 1] = controls[i];
        length += rbar_priv_distance_between(points[i], points[i + 1]);
    }
    const int pieces = (int)fminf(1 + sqrtf(length / (4 * CURVE_TOLERANCE)), MAX_CURVE_PIECES);
    for (int piece = 1; piece <= pieces; piece++) {
        rbar_point mixed[4] = {points[0], points[1], points[2], points[3]};
        for (int left = degree; left > 0; left--) {
            for (int i = 0; i < left; i++)
                mixed[i] = between(mixed[i], mixed[i + 1], (float)piece / (float)pieces);
        }
        rbar_priv_pen_line(pen, mixed[0]);
    }
}

static font_memory *memory_of(const typeface *face) {
    return ((const stbtt_fontinfo *)face->font)->userdata;
}

// Gives the number of steps. Free them with stbtt_FreeShape().
static int shape_of(const typeface *face, uint32_t character, stbtt_vertex **steps) {
    const stbtt_fontinfo *font = face->font;
    const int index = stbtt_FindGlyphIndex(font, (int)character);
    const int unchecked =
        font->cff.size ? stbtt__GetGlyphInfoT2(font, index, NULL, NULL, NULL, NULL) : 0;
    *steps = NULL;
    if (!take_spare(memory_of(face), (size_t)unchecked * sizeof **steps))
        return 0;
    return stbtt_GetGlyphShape(font, index, steps);
}

// Contours are closed, so the dot that begins each also ends it.
static void trace(const typeface *face, uint32_t character, round_pen *pen) {
    const float scale = scale_of(face);
    stbtt_vertex *steps;
    const int count = shape_of(face, character, &steps);
    for (int i = 0; i < count; i++) {
        const stbtt_vertex step = steps[i];
        const rbar_point to = {(float)step.x * scale, (float)step.y * -scale};
        const rbar_point first = {(float)step.cx * scale, (float)step.cy * -scale};
        if (step.type == STBTT_vmove) {
            rbar_priv_pen_start(pen, to);
        } else if (step.type == STBTT_vline) {
            rbar_priv_pen_line(pen, to);
        } else if (step.type == STBTT_vcurve) {
            trace_curve(pen, (rbar_point[]){first, to}, 2);
        } else {
            const rbar_point second = {(float)step.cx1 * scale, (float)step.cy1 * -scale};
            trace_curve(pen, (rbar_point[]){first, second, to}, 3);
        }
    }
    stbtt_FreeShape(face->font, steps);
    pen->out_of_memory |= memory_of(face)->has_failed;
}

// NOLINTNEXTLINE(readability-non-const-parameter): stb writes through the bitmap
static bool fill(const typeface *face, uint32_t character, rbar_rect box, uint8_t *coverage) {
    const float scale = scale_of(face);
    stbtt__bitmap bitmap = {box.width, box.height, box.width, coverage};
    stbtt_vertex *steps;
    const int count = shape_of(face, character, &steps);
    if (take_spare(memory_of(face), (2 * (size_t)box.width + 1) * sizeof(float)))
        stbtt_Rasterize(&bitmap, CURVE_TOLERANCE, steps, count, scale, scale, 0, 0, box.x, box.y,
                        true, memory_of(face));
    stbtt_FreeShape(face->font, steps);
    return !memory_of(face)->has_failed;
}

static void release_spare(void *memory) {
    rbar_priv_release(((font_memory *)memory)->spare);
}

bool rbar_priv_typeface_of_font(memory_pool *pool, const label_desc *desc, typeface *face) {
    int start;
    stbtt_fontinfo *font = rbar_priv_pool_take(pool, 1, sizeof *font);
    font_memory *memory = rbar_priv_pool_take(pool, 1, sizeof *memory);
    NEED(font && memory && rbar_priv_pool_adopt(pool, memory, release_spare));
    memory->context = pool->context;
    font->userdata = memory;
    NEED(rbar_priv_font_check(pool, desc->font_source, desc->font, desc->font_size, &start));
    if (!stbtt_InitFont(font, desc->font, start))
        return REFUSE(pool, desc->font_source,
                      "the font has no TrueType or CFF outlines, or no Unicode character map");
    *face = (typeface){
        .font = font,
        .has = has,
        .advance = advance,
        .digit_middle = digit_middle,
        .trace = trace,
        .kerning = kerning,
        .fill = fill,
    };
    return true;
}
