// Drawing a prepared bar.
#include "raster/draw.h"
#include "bars/shader.h"
#include "core/context.h"

static rbar_status check_state(rbar_context *context, const rbar_state *state) {
    return isnan(state->fill) ? FAIL(context, RBAR_INVALID, "the fill is not a number") : RBAR_OK;
}

// One hard-edged quad over the stencil: its shader owns all coverage.
rbar_status rbar_bar_triangles(rbar_context *context, const rbar_bar *bar, const rbar_state *state,
                               rbar_mesh *mesh) {
    static const int corners[] = {0, 1, 2, 0, 2, 3};
    TRY(check_state(context, state));
    rbar_vertex *vertices = rbar_priv_scratch(context, SCRATCH_VERTICES, 6 * sizeof *vertices);
    if (!vertices)
        return OUT_OF_MEMORY(context);
    const rbar_rect area = bar->stencil.area;
    const local_box box = {{area.x, area.y}, {area.x + area.width, area.y + area.height}};
    for (int i = 0; i < 6; i++) {
        const vec2 corner = box_corner(box, corners[i]);
        vertices[i] = (rbar_vertex){(float)corner.x, (float)corner.y, .color = {1, 1, 1, 1}};
    }
    *mesh = (rbar_mesh){vertices, 6, .no_aa = true};
    return RBAR_OK;
}

rbar_status rbar_bar_draw(rbar_context *context, const rbar_target *target, const rbar_bar *bar,
                          const rbar_state *state) {
    rbar_mesh mesh;
    TRY(rbar_bar_triangles(context, bar, state, &mesh));
    bar_shader *shader = rbar_priv_aligned_scratch(context, SCRATCH_SHADER, sizeof *shader);
    if (!shader)
        return OUT_OF_MEMORY(context);
    const double fill = clampd(state->fill, 0, 1);
    rbar_priv_bar_shader(shader, context->isa, bar, fill, fill);
    return rbar_priv_draw(context, target, &mesh, &shader->base);
}
