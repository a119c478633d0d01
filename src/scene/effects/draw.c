// Draws a layer on clear pixels of its own, a band at a time, takes the steps on those, and blends
// the result.
#include "core/context.h"
#include "raster/layer.h"
#include "raster/surface.h"
#include "scene/effects/effects.h"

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

// The sizes depend on neither the target nor the state, so a first frame takes all that any will.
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
    *grid = rbar_priv_blur(job->context->isa, plan, source, band, job->cells);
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
    KERNELS_FOR(job->context->isa, rbar_priv_effects)
        ->steps[id](&(step_work){&step->paint, &grid, *band, &source, job->rows});
    return RBAR_OK;
}

static rbar_status draw_tips(const effects_job *job, const placed_image *band) {
    const rbar_target target = target_of(band);
    bar_frame tips[MOST_TIPS];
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

static rbar_status draw_band(const effects_job *job, const rbar_target *target, rbar_rect area) {
    const placed_image band = clear_canvas(job->band, area, RBAR_RGBA8);
    TRY(draw_part(job, job->layer, PART_WHOLE, &band));
    for (step_id step = 0; step < STEP_COUNT; step++)
        if (job->effects->steps[step].is_on)
            TRY(take_step(job, step, &band));
    if (job->effects->tip)
        TRY(draw_tips(job, &band));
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

rbar_status rbar_priv_effects_draw(rbar_context *context, const rbar_target *target,
                                   const layer_effects *effects, const posed_layer *layer,
                                   const posed_layer *still) {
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

rbar_status rbar_priv_effects_reserve(rbar_context *context, const layer_effects *effects) {
    return take_memory(&(effects_job){context, effects, .band = NULL}, effects->band_height);
}

rbar_status rbar_priv_effects_blur(rbar_context *context, const layer_effects *effects,
                                   const posed_layer *layer, step_id step, blur_grid *grid) {
    effects_job job = {context, effects, layer, .band = NULL};
    placed_image source;
    TRY(take_memory(&job, effects->area.height));
    return blur_part(&job, step, effects->area, &source, grid);
}
