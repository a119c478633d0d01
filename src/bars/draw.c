// Drawing a prepared bar.
#include <string.h>

#include "bars/paint/shader.h"
#include "bars/techniques/wheel.h"
#include "core/context.h"
#include "core/image.h"
#include "raster/draw.h"
#include "raster/layer.h"
#include "raster/shaders.h"

static rbar_status read_moment(rbar_context *context, const rbar_bar *bar, const rbar_state *state,
                               bar_moment *moment) {
    TRY(rbar_priv_gauge_read(&bar->gauge, context, state, &moment->reading));
    memcpy(moment->colors, bar->colors, sizeof moment->colors);
    if (bar->fill_stops) {
        const rbar_paint paint = {.stops = bar->fill_stops, .stop_count = bar->fill_stop_count};
        const float fill = (float)moment->reading.fill;
        moment->colors[ZONE_FILLED] = rbar_priv_gradient_mean(&paint, (order_range){fill, fill});
    }
    return RBAR_OK;
}

static rbar_status tessellate(rbar_context *context, const rbar_bar *bar, const bar_moment *moment,
                              rbar_mesh *mesh) {
    triangle_list list = {.context = context};
    bar->tessellate(bar, moment, &list);
    return rbar_priv_triangles_finish(&list, bar->no_aa || !bar->is_cut, mesh);
}

rbar_status rbar_bar_triangles(rbar_context *context, const rbar_bar *bar, const rbar_state *state,
                               rbar_mesh *mesh) {
    bar_moment moment;
    TRY(read_moment(context, bar, state, &moment));
    return tessellate(context, bar, &moment, mesh);
}

typedef struct {
    const rbar_bar *bar;
    bar_moment moment;
} bar_drawing;

static rbar_status draw_body(rbar_context *context, const rbar_target *target,
                             const bar_drawing *drawing) {
    rbar_mesh mesh;
    TRY(tessellate(context, drawing->bar, &drawing->moment, &mesh));
    if (drawing->bar->wheel)
        return rbar_priv_wheel_draw(context, target, drawing->bar, &drawing->moment, &mesh);
    bar_shader *shader = rbar_priv_aligned_scratch(context, SCRATCH_SHADER, sizeof *shader);
    if (!shader)
        return OUT_OF_MEMORY(context);
    rbar_priv_bar_shader(shader, context->isa, drawing->bar, &drawing->moment);
    return rbar_priv_draw(context, target, &mesh, &shader->base);
}

static rbar_status draw_all(rbar_context *context, const rbar_target *target, const void *what) {
    const bar_drawing *drawing = what;
    TRY(draw_body(context, target, drawing));
    triangle_list list = {.context = context};
    rbar_priv_add_marks(drawing->bar, &drawing->moment.reading, &list);
    rbar_mesh marks;
    TRY(rbar_priv_triangles_finish(&list, drawing->bar->no_aa, &marks));
    return list.count ? rbar_mesh_draw(context, target, &marks) : RBAR_OK;
}

static rbar_rect area_with_marks(const rbar_bar *bar) {
    const int margin = ceil_to_int(bar->marks.length + bar->marks.width + bar->ribbon.half_width +
                                   fabs(bar->ribbon.middle) / 3);
    const rbar_rect area = bar->area;
    if (!bar->marks.count && !bar->gauge.lives)
        return area;
    return (rbar_rect){area.x - margin, area.y - margin, area.width + 2 * margin,
                       area.height + 2 * margin};
}

rbar_status rbar_bar_draw(rbar_context *context, const rbar_target *target, const rbar_bar *bar,
                          const rbar_state *state) {
    bar_drawing drawing = {.bar = bar};
    TRY(read_moment(context, bar, state, &drawing.moment));
    if (bar->opacity == 1)
        return draw_all(context, target, &drawing);
    const faded_layer layer = {area_with_marks(bar), bar->opacity, draw_all, &drawing};
    return rbar_priv_draw_layer(context, target, &layer);
}
