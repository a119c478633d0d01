// The span shader that draws a placement's spans.
#ifndef RBAR_BARS_SHADER_H
#define RBAR_BARS_SHADER_H

#include "bars/paint/paint.h"
#include "raster/pipeline.h"

// A batch's values from the spans, and the share of each pixel's coverage behind each front.
typedef struct {
    _Alignas(64) batch_plane planes[PLANE_COUNT];
    batch_plane filled, trailed, skipped;
} bar_batch;

// Where a kernel finds each plane: in a batch's values, or in the spans itself.
typedef const float *const plane_set[PLANE_COUNT];

typedef struct bar_shader bar_shader;

typedef struct {
    void (*split)(span_shader *shader, span_pipeline *pipeline);
    void (*load)(bar_shader *shader, const pixel_batch *batch);
    void (*paint)(bar_shader *shader, pixel_batch *batch);
    // A zone's colour as it meets a surface, faded if the shader is.
    void (*fade)(const bar_shader *shader, const float rgba[4], float faded[4]);

    // For preparing. The first sets a plane to a gradient's mean over each pixel's orders.
    void (*bake_gradient)(const rbar_paint *gradient, const float *lows, const float *highs,
                          int count, float *plane);
    // The same along a sweep, for a draft that does not measure its orders.
    void (*bake_sweep)(const bar_draft *draft, const rbar_paint *gradient, float *plane);
    void (*find_opaque)(const bar_spans *spans, plane_id plane);
} bar_kernels;

extern const bar_kernels rbar_priv_bar_portable, rbar_priv_bar_avx2, rbar_priv_bar_avx512;

typedef struct {
    bool is_flat;       // its solid runs are all `color`
    bool has_flat_edge; // its other runs are `rgba` times their coverage
    bool is_hidden;     // none of its runs draws anything
    float rgba[4];      // in the order of the surface's bytes, like `color`
    const float *look;  // if set, its solid runs are this plane times `tint`
    const float *tint;  // NULL for white
    unsigned copies; // the look's bit, if it has no tint: a run that is opaque in it is only copied
    flat_color color;
} zone_plan;

enum {
    MOST_CROSSED = 16
};

typedef struct {
    pixel_bits whole[MOST_CROSSED], edge[MOST_CROSSED];
    float shares[MOST_CROSSED * WORD_PIXELS];
} crossed_coverage;

// Solid runs that wait for blend_crossed().
typedef struct {
    covered_span spans[MOST_CROSSED];
    int places[MOST_CROSSED]; // in the planes
    order_range orders[MOST_CROSSED];
    int count;
    crossed_coverage fill, trail;
} crossed_runs;

// Beside the planes' numbers, in a set of what a draw has.
enum {
    FEATURE_TRAIL = PLANE_COUNT,
    FEATURE_FLAT_TINT,
    FEATURE_HOT_EDGE,
    FEATURE_FLASH,
    FEATURE_START, // the filled part begins after order 0
};

struct bar_shader {
    span_shader base;
    const bar_kernels *kernels;
    const geometry_kernels *geometry;
    const bar_source *source;
    const bar_placement *placement;
    float opacity;
    bool by_onsets;        // fills_by_onsets()
    bool culls;            // it goes by the runs' ranges where it can
    bar_front fill, trail; // the trail is never behind the fill
    bool has_trail;
    unsigned features;
    float zone_colors[ZONE_COUNT + 1][4], late_colors[ZONE_COUNT][4]; // premultiplied
    bool has_late_color[ZONE_COUNT];
    zone_plan zones[ZONE_COUNT];
    hot_edge edge;
    bar_flash flash;

    // For an orb.
    float time, glow;
    float line_steepness; // 1 / the width of the bright line along the front
    surface_chord chord;
    float front_middle; // how far past a pixel's onset the front is when it halves the pixel

    crossed_runs crossed;
    bar_front start; // with FEATURE_START, what is behind this is taken from both other fronts
    bar_batch values;
    const float *batch_planes[PLANE_COUNT]; // those of `values`
};

// It fades each pixel as it draws it. That is right only where nothing else is drawn on the pixel.
void rbar_priv_bar_shader(bar_shader *shader, const rbar_context *context, const draw_state *draw);

#endif
