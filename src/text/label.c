#include "text/label.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#include "core/context.h"
#include "core/image.h"
#include "raster/draw.h"
#include "text/layout.h"

enum {
    COLUMN_WIDTH = 64,
};

static const rbar_color USUAL_COLOR = {1, 1, 1, 1}, OUTLINE_COLOR = {0.04F, 0.05F, 0.07F, 0.8F};

struct label {
    label_desc desc; // without its texts, and with a font only if its size may change
    text_pattern pattern;
    alphabet known;
    layout sized;
    const glyph *glyphs;
    uint64_t glyph_hash; // of all but the size that decides their pixels
    uint64_t fit_hash;   // of all but the maximum that decides the size
    rbar_color color, outline_color;
};

// ---- Preparing

static uint64_t hash_with(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    return (hash ^ hash >> 32) * 0xd6e8feb86659fd93U + 1;
}

static uint64_t hash_with_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + at, size - at < sizeof word ? size - at : sizeof word);
        hash = hash_with(hash, word);
    }
    return hash_with(hash, size);
}

static uint64_t hash_of_glyphs(const label *text) {
    const uint64_t look = hash_with(0, 2U * text->desc.has_color + text->desc.no_aa);
    return hash_with_bytes(hash_with_bytes(look, text->desc.font, text->desc.font_size),
                           text->known.characters,
                           (size_t)text->known.count * sizeof *text->known.characters);
}

static uint64_t hash_of_fit(const label *text) {
    const label_desc *desc = &text->desc;
    const double inputs[] = {
        desc->numbers.min, desc->numbers.decimals, desc->numbers.is_scale, desc->numbers.format,
        desc->size,        desc->room_width,       desc->room_height,      desc->fills_room,
        desc->align,       desc->is_anchored,      desc->most_width,       desc->most_height,
        desc->must_fit};
    const text_line *line = &text->pattern.line;
    return hash_with_bytes(hash_with_bytes(text->glyph_hash, inputs, sizeof inputs),
                           line->characters, (size_t)line->length * sizeof *line->characters);
}

double rbar_priv_label_rim(double size) {
    return ceilf(rbar_priv_outline_width((float)size));
}

void rbar_priv_label_resize(label *draft, float size) {
    rbar_priv_layout_measure(&draft->known, &draft->pattern, size, &draft->sized);
}

vec2 rbar_priv_label_extent(const label *measured, double fill) {
    const double rim = measured->desc.has_color ? 0 : rbar_priv_label_rim(measured->sized.size);
    placed_line placed;
    rbar_priv_layout_set(&measured->known, &measured->sized, &measured->pattern, fill, &placed);
    return (vec2){placed.width + 2 * rim, ceilf(-2 * measured->sized.digit_middle) + 2 * rim};
}

bool rbar_priv_label_check_size(memory_pool *pool, const char *source, double size) {
    return (size >= 0 && size <= LABEL_MAX_SIZE) ||
           REFUSE_EXCESS(pool, source, "the label's size comes to %g pixels; the limit is %d", size,
                         LABEL_MAX_SIZE);
}

static bool open_face(memory_pool *pool, const label_desc *desc, typeface *face) {
    *face = rbar_priv_built_in_typeface();
    return !desc->font || rbar_priv_typeface_of_font(pool, desc, face);
}

static bool copy_font(memory_pool *pool, label_desc *desc) {
    void *copy = rbar_priv_pool_take(pool, desc->font_size, 1);
    NEED(copy);
    desc->font = memcpy(copy, desc->font, desc->font_size);
    return true;
}

static bool has_fixed_size(const label_desc *desc) {
    return desc->size > 0 && !(desc->most_width > 0);
}

static bool may_change_size(const label *text) {
    return text->desc.takes_total && !has_fixed_size(&text->desc);
}

bool rbar_priv_label_begin(memory_pool *pool, const label_desc *desc, label **draft) {
    NEED(rbar_priv_label_check_size(pool, desc->size_source, desc->size));
    label *result = *draft = rbar_priv_pool_take(pool, 1, sizeof *result);
    NEED(result && rbar_priv_text_parse(pool, desc, &result->pattern));
    result->desc = *desc;
    result->desc.takes_total &= result->pattern.has_counter;
    NEED(!desc->font || !may_change_size(result) || copy_font(pool, &result->desc));
    typeface *face = &result->known.face;
    NEED(open_face(pool, &result->desc, face));
    if (!face->has(face, MINUS_SIGN))
        result->pattern.minus = '-';
    result->color = desc->has_color ? desc->color : USUAL_COLOR;
    result->outline_color = OUTLINE_COLOR;
    if (desc->no_aa)
        result->outline_color.a = 1;
    return rbar_priv_alphabet_collect(pool, desc, &result->pattern, &result->known);
}

static glyph_press press_for(const label_desc *desc, const typeface *face) {
    return (glyph_press){
        .face = face,
        .outline_width = desc->has_color ? 0 : rbar_priv_outline_width(face->size),
        .no_aa = desc->no_aa,
        .size_source = desc->size_source ? desc->size_source : desc->text_source,
    };
}

bool rbar_priv_label_finish(memory_pool *pool, const label_desc *desc, label *draft) {
    draft->known.face.size = draft->sized.size;
    glyph_press press = press_for(desc, &draft->known.face);
    draft->glyphs =
        rbar_priv_glyphs_prepare(pool, &press, draft->known.characters, draft->known.count);
    label_desc *kept = &draft->desc;
    kept->text = kept->text_source = kept->font_source = kept->size_source = NULL;
    if (may_change_size(draft)) {
        draft->glyph_hash = hash_of_glyphs(draft);
        draft->fit_hash = hash_of_fit(draft);
    } else {
        kept->font = NULL;
    }
    return draft->glyphs != NULL;
}

static bool refuse_for_lack_of_room(memory_pool *pool, const label_desc *desc, label *draft) {
    const layout *sized = &draft->sized;
    rbar_priv_label_resize(draft, LABEL_SMALLEST_DEFAULT_SIZE);
    return REFUSE(pool, desc->text_source,
                  "has room for %.0fx%.0f pixels, and its widest text needs %dx%.0f; give a larger "
                  "--size",
                  desc->most_width, desc->most_height,
                  rbar_priv_layout_widest(&draft->known, sized, &draft->pattern),
                  ceilf(2 * (sized->overhang - sized->digit_middle)));
}

bool rbar_priv_label_prepare(memory_pool *pool, const label_desc *desc, const label **prepared) {
    label *draft;
    NEED(rbar_priv_label_begin(pool, desc, &draft));
    if (!rbar_priv_layout_fit(desc, &draft->known, &draft->pattern, &draft->sized))
        return refuse_for_lack_of_room(pool, desc, draft);
    *prepared = draft;
    return rbar_priv_label_finish(pool, desc, draft);
}

// ---- The label at one value

typedef struct placed_glyph {
    const glyph *shape;
    rbar_rect box;
    int index; // among the label's characters
} placed_glyph;

// The glyphs that have pixels, in their places in the picture.
typedef struct glyph_run {
    placed_glyph glyphs[MAX_LINE_LENGTH];
    int count;
    rbar_rect bounds;
    float size; // of the font
} glyph_run;

// The label's own face belongs to the context that made it, so the font is opened again.
static const glyph *add_to_cache(memory_pool *pool, const label *text, float size, uint64_t key) {
    typeface face;
    if (!open_face(pool, &text->desc, &face))
        return NULL;
    face.size = size;
    glyph_press press = press_for(&text->desc, &face);
    const glyph *glyphs =
        rbar_priv_glyphs_prepare(pool, &press, text->known.characters, text->known.count);
    return glyphs && rbar_priv_glyph_cache_add(pool, key, glyphs, press.pixels_used) ? glyphs
                                                                                     : NULL;
}

static rbar_status find_glyphs(rbar_context *context, const label *text, float size,
                               const glyph **glyphs) {
    const uint64_t key = hash_with_bytes(text->glyph_hash, &size, sizeof size);
    *glyphs = size == text->sized.size ? text->glyphs : rbar_priv_glyph_cache_find(context, key);
    if (*glyphs)
        return RBAR_OK;
    memory_pool pool = {.context = context};
    *glyphs = add_to_cache(&pool, text, size, key);
    rbar_priv_pool_free(&pool);
    return pool.status;
}

static int nearest_pixel(float place) {
    return (int)fmaxf(fminf(floorf(place + 0.5F), RBAR_MAX_COORDINATE), -RBAR_MAX_COORDINATE);
}

static void place_glyphs(const placed_line *line, const layout *sized, const glyph *glyphs,
                         rbar_point start, glyph_run *run) {
    const int x = nearest_pixel(start.x), baseline = nearest_pixel(start.y - sized->digit_middle);
    int left = INT_MAX, top = INT_MAX, right = INT_MIN, bottom = INT_MIN;
    run->count = 0;
    run->size = sized->size;
    for (const placed_letter *next = line->letters; next < line->letters + line->count; next++) {
        rbar_rect box = glyphs[next->index].box;
        if (box.width == 0)
            continue;
        box.x += x + next->x;
        box.y += baseline + next->y;
        run->glyphs[run->count++] = (placed_glyph){&glyphs[next->index], box, next->index};
        left = mini(left, box.x);
        top = mini(top, box.y);
        right = maxi(right, box.x + box.width);
        bottom = maxi(bottom, box.y + box.height);
    }
    run->bounds = run->count ? (rbar_rect){left, top, right - left, bottom - top} : (rbar_rect){0};
}

static rbar_status set_run(rbar_context *context, const label *text, const text_pattern *pattern,
                           const layout *sized, double fill, glyph_run *run) {
    if (text->desc.hides_at_zero && rbar_priv_text_shows_zero(pattern, fill))
        return RBAR_OK;
    const glyph *glyphs;
    TRY(find_glyphs(context, text, sized->size, &glyphs));
    placed_line line;
    rbar_priv_layout_set(&text->known, sized, pattern, fill, &line);
    const rbar_point start = {rbar_priv_layout_start(&text->desc, sized, line.width),
                              text->desc.center.y};
    place_glyphs(&line, sized, glyphs, start, run);
    return RBAR_OK;
}

// Shrinking to fit can take as long as drawing, so the context remembers the outcome.
static void fit_to_total(rbar_context *context, const label *text, const text_pattern *pattern,
                         double total, layout *sized) {
    const uint64_t key = hash_with_bytes(text->fit_hash, &total, sizeof total);
    struct label_fit *known = &context->label_fits[(key >> 32) % COUNT_OF(context->label_fits)];
    if (known->key != key) {
        (void)rbar_priv_layout_fit(&text->desc, &text->known, pattern, sized);
        *known = (struct label_fit){key, sized->size, sized->is_folded};
    } else if (known->size != sized->size) {
        rbar_priv_layout_measure(&text->known, pattern, known->size, sized);
    }
    sized->is_folded = known->is_folded;
}

static rbar_status run_at(rbar_context *context, const label *text, label_value value,
                          glyph_run *run) {
    run->count = 0;
    run->bounds = (rbar_rect){0};
    run->size = 0;
    numbering numbers = text->desc.numbers;
    if (!text->desc.takes_total || value.total == 0 || value.total == numbers.max)
        return set_run(context, text, &text->pattern, &text->sized, value.fill, run);
    numbers.max = value.total;
    text_pattern pattern = text->pattern;
    memory_pool errors = {.context = context};
    if (!rbar_priv_counter_make(&errors, "label", numbers, &pattern.value))
        return errors.status;
    layout sized = text->sized;
    if (may_change_size(text))
        fit_to_total(context, text, &pattern, value.total, &sized);
    return set_run(context, text, &pattern, &sized, value.fill, run);
}

rbar_status rbar_priv_label_bounds(rbar_context *context, const label *prepared, label_value value,
                                   rbar_rect *bounds) {
    glyph_run run;
    TRY(run_at(context, prepared, value, &run));
    *bounds = run.bounds;
    return RBAR_OK;
}

static bool are_alike(const placed_glyph *a, const placed_glyph *b) {
    return a->index == b->index && memcmp(&a->box, &b->box, sizeof a->box) == 0;
}

// What both runs begin and end with stays as it is.
rbar_status rbar_priv_label_change(rbar_context *context, const label *prepared, label_value before,
                                   label_value after, rbar_rect *change) {
    glyph_run runs[2];
    TRY(run_at(context, prepared, before, &runs[0]));
    TRY(run_at(context, prepared, after, &runs[1]));
    const int shorter = runs[0].size == runs[1].size ? mini(runs[0].count, runs[1].count) : 0;
    int head = 0, tail = 0;
    while (head < shorter && are_alike(&runs[0].glyphs[head], &runs[1].glyphs[head]))
        head++;
    while (head + tail < shorter && are_alike(&runs[0].glyphs[runs[0].count - 1 - tail],
                                              &runs[1].glyphs[runs[1].count - 1 - tail]))
        tail++;
    *change = (rbar_rect){0};
    for (const glyph_run *run = runs; run < runs + 2; run++)
        for (int i = head; i < run->count - tail; i++)
            *change = rbar_priv_rect_union(*change, run->glyphs[i].box);
    return RBAR_OK;
}

// ---- Drawing

// A narrow part of the label, so that a pixel has few glyphs to ask however long the text is.
typedef struct column {
    span_shader base;
    const label *whole;
    placed_glyph glyphs[MAX_LINE_LENGTH];
    int count;
} column;

// How much of a pixel the glyphs' bodies cover, and how much their outlines do, of 255.
typedef struct cover {
    int body, outline;
} cover;

// Every pixel is blended once, with the coverage of all glyphs that reach it. So neighbours that
// overlap do not darken each other, and no outline cuts into a body.
static void add_glyph(const placed_glyph *next, pixel_run run, cover *sums) {
    const rbar_rect box = next->box;
    const int from = maxi(run.x, box.x), count = mini(run.x + run.count, box.x + box.width) - from;
    if (count <= 0 || run.y < box.y || run.y >= box.y + box.height)
        return;
    const ptrdiff_t at = (ptrdiff_t)(run.y - box.y) * box.width + from - box.x;
    const uint8_t *body = next->shape->body + at, *outline = next->shape->outline;
    sums += from - run.x;
    for (int i = 0; i < count; i++)
        sums[i].body += body[i];
    for (int i = 0; i < count && outline; i++)
        sums[i].outline += outline[at + i];
}

static rbar_color color_of(const label *whole, cover sum) {
    const int body = mini(sum.body, 255), rim = maxi(mini(sum.outline, 255) - body, 0);
    const rbar_color front = whole->color, back = whole->outline_color;
    const float front_alpha = front.a * (float)body / 255, back_alpha = back.a * (float)rim / 255;
    if (front_alpha + back_alpha <= 0)
        return (rbar_color){0};
    const float share = back_alpha / (front_alpha + back_alpha);
    return (rbar_color){front.r + (back.r - front.r) * share, front.g + (back.g - front.g) * share,
                        front.b + (back.b - front.b) * share, front_alpha + back_alpha};
}

// Most pixels have the coverage of the one before them.
static void shade_column(span_shader *shader, span_pipeline *pipeline) {
    const column *part = (const column *)shader;
    pixel_batch *batch = &pipeline->batch;
    cover sums[BATCH_SIZE] = {0}, last = {0};
    for (int n = 0, at = 0; n < batch->run_count; at += batch->runs[n++].count)
        for (int i = 0; i < part->count; i++)
            add_glyph(&part->glyphs[i], batch->runs[n], sums + at);
    rbar_color color = {0};
    for (int i = 0, count = batch->count; i < count; i++) {
        if (sums[i].body != last.body || sums[i].outline != last.outline)
            color = color_of(part->whole, last = sums[i]);
        batch->color[0][i] = color.r;
        batch->color[1][i] = color.g;
        batch->color[2][i] = color.b;
        batch->color[3][i] = color.a;
    }
    pipeline->kernels->set_color(batch, batch->color);
}

static rbar_status draw_column(rbar_context *context, const rbar_target *target, column *part,
                               const glyph_run *run, int left, int right) {
    int top = INT_MAX, bottom = INT_MIN;
    part->count = 0;
    for (int i = 0; i < run->count; i++) {
        const rbar_rect box = run->glyphs[i].box;
        if (box.x >= right || box.x + box.width <= left)
            continue;
        part->glyphs[part->count++] = run->glyphs[i];
        top = mini(top, box.y);
        bottom = maxi(bottom, box.y + box.height);
    }
    if (top >= bottom)
        return RBAR_OK;
    rbar_vertex corners[6];
    rbar_put_quad(corners,
                  (rbar_box){(float)left, (float)top, (float)(right - left), (float)(bottom - top)},
                  (rbar_color[4]){0});
    const rbar_mesh quad = {.vertices = corners, .vertex_count = 6, .no_aa = true};
    return rbar_priv_draw(context, target, &quad, &part->base);
}

static rbar_status draw_run(rbar_context *context, const rbar_target *target, const label *whole,
                            const glyph_run *run) {
    column part = {{.ignores_triangles = true, .shade = shade_column}, .whole = whole};
    const rbar_rect all = {0, 0, target->image.width, target->image.height};
    rbar_rect shown = target->clip ? rbar_priv_rect_intersect(all, *target->clip) : all;
    shown =
        rbar_priv_rect_intersect(run->bounds, (rbar_rect){shown.x - target->x, shown.y - target->y,
                                                          shown.width, shown.height});
    for (int x = shown.x, right = x + shown.width; x < right; x += COLUMN_WIDTH)
        TRY(draw_column(context, target, &part, run, x, mini(x + COLUMN_WIDTH, right)));
    return RBAR_OK;
}

rbar_status rbar_priv_label_draw_at(rbar_context *context, const rbar_target *target,
                                    const label *prepared, double fill, rbar_point center) {
    placed_line line;
    glyph_run run;
    rbar_priv_layout_set(&prepared->known, &prepared->sized, &prepared->pattern, fill, &line);
    center.x -= (float)line.width / 2;
    place_glyphs(&line, &prepared->sized, prepared->glyphs, center, &run);
    return draw_run(context, target, prepared, &run);
}

rbar_status rbar_priv_label_draw(rbar_context *context, const rbar_target *target,
                                 const label *prepared, label_value value) {
    glyph_run run;
    TRY(run_at(context, prepared, value, &run));
    return draw_run(context, target, prepared, &run);
}
