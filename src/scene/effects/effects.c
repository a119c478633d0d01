// Draws a layer with its effects, and prepares all of them that no frame changes.
#include "scene/effects/effects.h"

#include "bars/mask/mask.h"
#include "core/context.h"
#include "core/image.h"
#include "raster/layer.h"
#include "scene/files.h"

static const bar_part blurred_parts[STEP_COUNT] = {
    [STEP_BEVEL] = PART_SHAPE, [STEP_HALO] = PART_FILLED, [STEP_SHADOW] = PART_WHOLE};

typedef struct {
    rbar_context *context;
    const layer_effects *effects;
    const posed_layer *layer, *still;
    void *band, *part; // room for pixels
    float *cells, *rows;
} effects_job;

static size_t canvas_size(int width, int height) {
    return (size_t)padded_width(width) * (size_t)height * 4;
}

static size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

// The sizes depend on neither the target nor the state, so only the first frame allocates.
static rbar_status take_memory(effects_job *job, int band_height) {
    const layer_effects *effects = job->effects;
    const rbar_rect all = rbar_priv_rect_union(effects->body, effects->area);
    const int width = effects->area.width;
    size_t part = 0, cells = 0;
    for (const effect_step *step = effects->steps; step < effects->steps + STEP_COUNT; step++) {
        const blur_plan *plan = &step->paint.plan;
        if (!step->is_on)
            continue;
        part = larger(part, canvas_size(mini(rbar_priv_blur_span(plan, width), all.width),
                                        mini(rbar_priv_blur_span(plan, band_height), all.height)));
        cells = larger(cells, rbar_priv_blur_size(plan, width, band_height));
    }
    const size_t band = canvas_size(width, band_height), rows = canvas_size(width, 8);
    char *memory =
        rbar_priv_aligned_scratch(job->context, SCRATCH_EFFECTS, band + part + cells + rows);
    if (!memory)
        return OUT_OF_MEMORY(job->context);
    job->band = memory;
    job->part = memory + band;
    job->cells = (float *)(memory + band + part);
    job->rows = (float *)(memory + band + part + cells);
    return RBAR_OK;
}

static placed_image clear_canvas(void *memory, rbar_rect area, rbar_format format) {
    memset(memory, 0, canvas_size(area.width, area.height));
    return (placed_image){
        {memory, area.width, area.height, (ptrdiff_t)padded_width(area.width) * 4, format},
        area,
        1};
}

static rbar_target target_of(const placed_image *canvas) {
    return (rbar_target){canvas->image, NULL, -canvas->area.x, -canvas->area.y};
}

static void apply_clip(const placed_image *clip, const placed_image *canvas) {
    const rbar_rect area = canvas->area, inside = rbar_priv_rect_intersect(area, clip->area);
    const int first = is_premultiplied(canvas->image.format) ? 0 : 3;
    for (int y = area.y; y < area.y + area.height; y++) {
        const bool has_row = y >= inside.y && y < inside.y + inside.height;
        uint8_t *pixel = placed_pixel(canvas, area.x, y);
        for (int x = area.x; x < area.x + area.width; x++, pixel += 4) {
            const bool is_inside = has_row && x >= inside.x && x < inside.x + inside.width;
            const int alpha = is_inside ? placed_pixel(clip, x, y)[3] : 0;
            for (int c = first; c < 4 && alpha < 255; c++)
                pixel[c] = (uint8_t)((pixel[c] * alpha + 127) / 255);
        }
    }
}

static rbar_status draw_part(const effects_job *job, const posed_layer *layer, bar_part part,
                             const placed_image *canvas) {
    const rbar_target target = target_of(canvas);
    if (rect_is_empty(canvas->area))
        return RBAR_OK;
    TRY(draw_posed(job->context, &target, layer, part));
    if (job->effects->clip.image.pixels)
        apply_clip(&job->effects->clip, canvas);
    return RBAR_OK;
}

// A halo looks at its source again for each pixel of the band, so that source holds the band too.
static rbar_status blur_part(const effects_job *job, step_id step, rbar_rect band,
                             placed_image *source, blur_grid *grid) {
    const blur_plan *plan = &job->effects->steps[step].paint.plan;
    const rbar_rect area =
        rbar_priv_rect_intersect(rbar_priv_blur_source(plan, band), job->effects->body);
    *source = clear_canvas(job->part, step == STEP_HALO ? rbar_priv_rect_union(area, band) : area,
                           RBAR_RGBA8_PREMUL);
    TRY(draw_part(job, step == STEP_SHADOW && job->still ? job->still : job->layer,
                  blurred_parts[step], source));
    *grid = rbar_priv_blur(job->context, plan, source, band, job->cells);
    return RBAR_OK;
}

static rbar_status take_step(const effects_job *job, step_id id, const placed_image *band) {
    const effect_step *step = &job->effects->steps[id];
    const bool is_kept =
        step->kept.planes[3] && (job->still || id == STEP_BEVEL) && !job->context->plain_path;
    placed_image source = {0};
    blur_grid grid = step->kept;
    if (!is_kept)
        TRY(blur_part(job, id, band->area, &source, &grid));
    WIDE_KERNELS_FOR(job->context->isa, rbar_priv_effects)
        ->steps[id](&(step_work){&step->paint, &grid, *band, &source, job->rows});
    return RBAR_OK;
}

static rbar_status draw_tips(const effects_job *job, const placed_image *band) {
    const rbar_target target = target_of(band);
    bar_transform tips[MOST_TIPS];
    int count;
    TRY(rbar_priv_bar_tips(job->context, job->layer->bar, &job->layer->state, tips, &count));
    for (int n = 0; n < count; n++) {
        rbar_vertex corners[4];
        rbar_mesh quad = quad_mesh(&tips[n], job->effects->tip_reach, job->effects->tip, corners);
        quad.no_aa = job->effects->no_aa;
        TRY(rbar_mesh_draw(job->context, &target, &quad));
    }
    return RBAR_OK;
}

static rbar_status paint_band(const effects_job *job, const placed_image *band) {
    TRY(draw_part(job, job->layer, PART_WHOLE, band));
    for (step_id step = 0; step < STEP_COUNT; step++)
        if (job->effects->steps[step].is_on)
            TRY(take_step(job, step, band));
    return job->effects->tip ? draw_tips(job, band) : RBAR_OK;
}

static rbar_status draw_band(const effects_job *job, const rbar_target *target, rbar_rect area) {
    const placed_image band = clear_canvas(job->band, area, RBAR_RGBA8);
    TRY(paint_band(job, &band));
    return rbar_priv_draw_pixels(job->context, target, &band.image, area.x, area.y,
                                 job->effects->opacity);
}

// Placing a turned bar costs more than drawing it, so all bands and steps share one placement.
static rbar_status place_once(rbar_context *context, const layer_effects *effects, rbar_rect area,
                              posed_layer *layer) {
    if (!layer->bar || rect_is_empty(area) || context->plain_path)
        return RBAR_OK;
    rbar_rect needed = area;
    for (const effect_step *step = effects->steps; step < effects->steps + STEP_COUNT; step++)
        if (step->is_on)
            needed = rbar_priv_rect_union(needed, rbar_priv_blur_source(&step->paint.plan, area));
    return rbar_priv_bar_place(context, layer->bar, &layer->state, needed, &layer->placed);
}

typedef struct finished_piece {
    const struct finished_piece *next;
    rbar_rect area;
    uint8_t pixels[];
} finished_piece;

static rbar_status draw_pieces(rbar_context *context, const rbar_target *target,
                               const layer_effects *effects) {
    draw_surface surface;
    TRY(rbar_priv_open_surface(context, target, &surface));
    for (const finished_piece *piece = effects->pieces; piece; piece = piece->next) {
        const rbar_rect area = piece->area;
        const rbar_image image = {(void *)piece->pixels, area.width, area.height,
                                  4 * (ptrdiff_t)area.width, RBAR_RGBA8};
        if (area.y < surface.clip.y + surface.clip.height && area.y + area.height > surface.clip.y)
            TRY(rbar_priv_draw_pixels(context, target, &image, area.x, area.y, effects->opacity));
    }
    return RBAR_OK;
}

rbar_status rbar_priv_effects_draw(rbar_context *context, const rbar_target *target,
                                   const layer_effects *effects, const posed_layer *layer,
                                   const posed_layer *still) {
    if (!layer)
        return draw_pieces(context, target, effects);
    posed_layer placed = *layer;
    effects_job job = {context, effects, &placed, still, .band = NULL};
    draw_surface surface;
    TRY(rbar_priv_open_surface(context, target, &surface));
    TRY(take_memory(&job, effects->band_height));
    const rbar_rect area = rbar_priv_rect_intersect(effects->area, surface.clip);
    TRY(place_once(context, effects, area, &placed));
    for (int y = 0; y < area.height; y += effects->band_height)
        TRY(draw_band(&job, target,
                      (rbar_rect){area.x, area.y + y, area.width,
                                  mini(effects->band_height, area.height - y)}));
    return RBAR_OK;
}

rbar_rect rbar_priv_effects_reach(const layer_effects *effects, rbar_rect rect) {
    rbar_rect reach = rect;
    for (step_id id = 0; id < STEP_COUNT && !rect_is_empty(rect); id++) {
        const effect_step *step = &effects->steps[id];
        if (step->is_on && !(id == STEP_BEVEL && step->kept.planes[3]))
            reach = rbar_priv_rect_union(reach, rbar_priv_blur_reach(&step->paint.plan, rect));
    }
    return rbar_priv_rect_intersect(reach, effects->area);
}

rbar_status rbar_priv_effects_reserve(rbar_context *context, const layer_effects *effects) {
    return take_memory(&(effects_job){context, effects, .band = NULL}, effects->band_height);
}

#define SIGMAS_IN_A_BEVEL 2.2

enum {
    BAND_PIXELS = 1 << 16,
    TILE_SIDE = 16,
    MOST_KEPT_PIXELS = 1 << 22, // a larger layer is blurred in each frame, a band at a time
};

static effect_step step_of(const blur_desc *blur, rbar_color color, double gain) {
    effect_step step = {true, {rbar_priv_plan_blur(blur), .gain = (float)gain}, .kept.stride = 0};
    premultiply_color(color, step.paint.color);
    return step;
}

// A bevel shades by the blurred alpha's slope toward the light. On a lit edge, the alpha rises with
// the distance from the light.
static effect_step bevel_of(const effects_desc *desc) {
    const vec2 across = {desc->light[0], desc->light[1]};
    const double length = sqrt(vec2_dot(across, across) + (double)desc->light[2] * desc->light[2]);
    const blur_desc blur = {fabs(desc->bevel) / SIGMAS_IN_A_BEVEL,
                            .slope = vec2_scale(across, (desc->bevel > 0 ? -1 : 1) / length)};
    effect_step step = step_of(&blur, WHITE, 1);
    step.is_on = step.paint.plan.has_slope;
    return step;
}

static void plan_steps(const effects_desc *desc, effect_step steps[STEP_COUNT]) {
    if (desc->bevel != 0)
        steps[STEP_BEVEL] = bevel_of(desc);
    if (desc->halo > 0)
        steps[STEP_HALO] =
            step_of(&(blur_desc){desc->halo / 2, .has_colors = !desc->has_halo_color},
                    desc->has_halo_color ? desc->halo_color : WHITE, desc->halo_gain);
    if (desc->shadow_color.a > 0)
        steps[STEP_SHADOW] =
            step_of(&(blur_desc){desc->shadow_blur / 2, .offset = desc->shadow_offset},
                    desc->shadow_color, 1);
}

// A band is several times as high as its blurs reach, so that the rows which it shares with its
// neighbours add little.
static void find_area(const effects_desc *desc, layer_effects *effects) {
    rbar_rect area = rect_grown(desc->body, ceil_to_int(vec2_length(effects->tip_reach)));
    int reach = 0;
    for (step_id id = 0; id < STEP_COUNT; id++) {
        const blur_plan *plan = &effects->steps[id].paint.plan;
        if (effects->steps[id].is_on && id != STEP_BEVEL)
            area = rbar_priv_rect_union(area, rbar_priv_blur_reach(plan, desc->body));
        reach = maxi(reach, plan->margin << plan->shift);
    }
    effects->area = rbar_priv_rect_intersect(area, desc->picture);
    effects->band_height =
        mini(maxi(BAND_PIXELS / maxi(effects->area.width, 1), 8 * reach + 1), effects->area.height);
}

static bool make_texture(memory_pool *pool, const rbar_image *image, rbar_filter filter,
                         const rbar_texture **texture) {
    return rbar_priv_pool_texture(pool, NULL, &(rbar_texture_desc){*image, filter, RBAR_WRAP_CLAMP},
                                  texture);
}

static bool prepare_tip(memory_pool *pool, const effects_desc *desc, layer_effects *effects) {
    effects->tip_reach = vec2_scale((vec2){desc->tip.width, desc->tip.height}, desc->tip_scale / 2);
    effects->tip = desc->model ? desc->model->tip : NULL;
    NEED(effects->tip || make_texture(pool, &desc->tip, desc->filter, &effects->tip));
    rbar_vertex corners[4];
    const rbar_mesh quad =
        quad_mesh(&(bar_transform){{0, 0}, {1, 0}, {0, 1}}, effects->tip_reach, NULL, corners);
    return rbar_priv_pool_check(pool, NULL,
                                rbar_priv_add_needs(pool->context, &quad, &effects->needs));
}

// A clip is read as a mask's shape is: by its alpha or, if it is opaque, by its tones.
static bool make_clip_texture(memory_pool *pool, const effects_desc *desc,
                              const rbar_texture **texture) {
    const bar_desc as_shape = {.mask = desc->clip, .mask_mode = RBAR_MASK_SHAPE};
    mask_reading reading;
    const bool is_made =
        rbar_priv_pool_check(pool, NULL, rbar_priv_mask_read(&reading, pool->context, &as_shape)) &&
        make_texture(pool, &reading.shape, desc->filter, texture);
    rbar_priv_mask_destroy(&reading);
    return is_made;
}

static bool prepare_clip(memory_pool *pool, const effects_desc *desc, layer_effects *effects) {
    const rbar_box box = desc->clip_box;
    const rbar_rect area = rbar_priv_rect_intersect(desc->body, desc->picture);
    effects->clip_texture = desc->model ? desc->model->clip_texture : NULL;
    effects->clip =
        (placed_image){{rbar_priv_pool_take(pool, (size_t)area.width * (size_t)area.height, 4),
                        area.width, area.height, 0, RBAR_RGBA8},
                       area,
                       1};
    NEED(effects->clip.image.pixels &&
         (effects->clip_texture || make_clip_texture(pool, desc, &effects->clip_texture)));
    const vec2 reach = {box.width / 2.0, box.height / 2.0};
    rbar_vertex corners[4];
    rbar_mesh quad = quad_mesh(&(bar_transform){{box.x + reach.x, box.y + reach.y}, {1, 0}, {0, 1}},
                               reach, effects->clip_texture, corners);
    quad.no_aa = desc->no_aa;
    const rbar_target target = {effects->clip.image, NULL, -area.x, -area.y};
    return rect_is_empty(area) ||
           rbar_priv_pool_check(pool, NULL, rbar_mesh_draw(pool->context, &target, &quad));
}

static bool keep_blur(memory_pool *pool, const posed_layer *still, step_id id,
                      layer_effects *effects) {
    const rbar_rect all = rbar_priv_rect_union(effects->body, effects->area);
    if (!effects->steps[id].is_on || rect_is_empty(effects->area) ||
        (int64_t)all.width * all.height > MOST_KEPT_PIXELS)
        return true;
    effects_job job = {pool->context, effects, still, .band = NULL};
    placed_image source;
    blur_grid grid;
    NEED(rbar_priv_pool_check(pool, NULL, take_memory(&job, effects->area.height)) &&
         rbar_priv_pool_check(pool, NULL, blur_part(&job, id, effects->area, &source, &grid)));
    const size_t count = (size_t)grid.stride * (size_t)grid.cells.height;
    float *plane = rbar_priv_pool_take(pool, count, sizeof *plane);
    row_span *extents = rbar_priv_pool_take(pool, (size_t)grid.cells.height, sizeof *extents);
    NEED(plane && extents);
    grid.extents = memcpy(extents, grid.extents, (size_t)grid.cells.height * sizeof *extents);
    grid.planes[3] = memcpy(plane, grid.planes[3], count * sizeof *plane);
    effects->steps[id].kept = grid;
    return true;
}

static bool is_clear(const placed_image *band, rbar_rect tile) {
    static const uint8_t zeros[4 * TILE_SIDE];
    for (int y = tile.y; y < tile.y + tile.height; y++)
        if (memcmp(placed_pixel(band, tile.x, y), zeros, 4 * (size_t)tile.width) != 0)
            return false;
    return true;
}

static bool keep_piece(memory_pool *pool, const placed_image *band, rbar_rect area,
                       layer_effects *effects) {
    const size_t row = 4 * (size_t)area.width;
    finished_piece *piece = rbar_priv_pool_take(pool, 1, sizeof *piece + row * (size_t)area.height);
    NEED(piece);
    piece->next = effects->pieces;
    piece->area = area;
    for (int y = 0; y < area.height; y++)
        memcpy(piece->pixels + row * (size_t)y, placed_pixel(band, area.x, area.y + y), row);
    effects->pieces = piece;
    return true;
}

// A rim or a crest is mostly clear. So only the tiles with pixels are kept, joined along their
// rows.
static bool keep_band(memory_pool *pool, const placed_image *band, layer_effects *effects) {
    const rbar_rect all = band->area;
    for (int y = all.y; y < all.y + all.height; y += TILE_SIDE) {
        rbar_rect run = {0};
        for (int x = all.x; x < all.x + all.width + TILE_SIDE; x += TILE_SIDE) {
            const rbar_rect tile =
                rbar_priv_rect_intersect(all, (rbar_rect){x, y, TILE_SIDE, TILE_SIDE});
            const bool ends_run = is_clear(band, tile);
            NEED(!ends_run || rect_is_empty(run) || keep_piece(pool, band, run, effects));
            run = ends_run ? (rbar_rect){0} : rbar_priv_rect_union(run, tile);
        }
    }
    return true;
}

static bool keep_finished(memory_pool *pool, const posed_layer *still, layer_effects *effects) {
    const rbar_rect all = effects->area;
    effects_job job = {pool->context, effects, still, .band = NULL};
    NEED(rbar_priv_pool_check(pool, NULL, take_memory(&job, effects->band_height)));
    for (int y = all.y, end = y + all.height; y < end; y += effects->band_height) {
        const rbar_rect area = {all.x, y, all.width, mini(effects->band_height, end - y)};
        const placed_image band = clear_canvas(job.band, area, RBAR_RGBA8);
        NEED(rbar_priv_pool_check(pool, NULL, paint_band(&job, &band)) &&
             keep_band(pool, &band, effects));
    }
    effects->is_finished = true;
    return true;
}

bool rbar_priv_effects_prepare(memory_pool *pool, const effects_desc *desc,
                               const layer_effects **prepared) {
    layer_effects *effects = rbar_priv_pool_take(pool, 1, sizeof *effects);
    NEED(effects);
    *effects = (layer_effects){desc->body, .opacity = desc->opacity, .no_aa = desc->no_aa};
    *prepared = effects;
    plan_steps(desc, effects->steps);
    NEED(!desc->tip.pixels || prepare_tip(pool, desc, effects));
    NEED(!desc->clip.pixels || prepare_clip(pool, desc, effects));
    find_area(desc, effects);
    const int64_t pixel_count = (int64_t)effects->area.width * effects->area.height;
    if (desc->is_finished && pixel_count > 0 && pixel_count <= MOST_KEPT_PIXELS)
        return keep_finished(pool, desc->still, effects);
    NEED(!desc->still || keep_blur(pool, desc->still, STEP_BEVEL, effects));
    return !desc->has_still_shadow || keep_blur(pool, desc->still, STEP_SHADOW, effects);
}
