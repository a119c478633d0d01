// Bars of any shape from one shader. A mask holds the shape in alpha and, in red, the fill at which
// each texel lights up. Three masks share an atlas, and each quad picks its own by u.
#include "example.h"

enum {
    REGIONS = 3,
    SIDE = 128,
    MARGIN = 16,
    VERTICES = 6 * REGIONS,
};

// A game would load its atlas with rbar_image_decode(). This one is painted from formulas over x
// and y in -1..1, which give the order and the depth inside the shape.
typedef struct {
    float order, depth;
} mask_point;

// Each half is a bar with one round end, leaning at 45 degrees.
static mask_point heart(float x, float y) {
    const float along = (fabsf(x) - y + 0.1f) * 0.7071f, across = (fabsf(x) + y - 0.1f) * 0.7071f;
    const float past = fmaxf(along - 0.52f, 0);
    return (mask_point){(0.84f - y) / 1.64f, 0.52f - sqrtf(past * past + across * across)};
}

static mask_point gauge(float x, float y) {
    const float radius = sqrtf(x * x + y * y), order = (turns(-x, -y) - 0.125f) / 0.75f;
    const float rim = fminf(0.9f - radius, radius - (0.78f - 0.36f * order));
    return (mask_point){order, fminf(rim, (fabsf(x) - y) * 0.7071f)};
}

static mask_point diamond(float x, float y) {
    const float order = fabsf(x) / 0.72f + fabsf(y) / 0.92f;
    return (mask_point){order, (1 - order) * 0.567f};
}

static rbar_texture *paint_atlas(rbar_context *context) {
    static unsigned char texels[SIDE][REGIONS * SIDE][4];
    mask_point (*const masks[REGIONS])(float, float) = {heart, gauge, diamond};
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < REGIONS * SIDE; x++) {
            const mask_point point = masks[x / SIDE]((float)(2 * (x % SIDE) + 1) / SIDE - 1,
                                                     (float)(2 * y + 1) / SIDE - 1);
            unsigned char *texel = texels[y][x];
            texel[0] = texel[1] = texel[2] = (unsigned char)(255 * saturate(point.order));
            texel[3] = (unsigned char)(255 * saturate(point.depth * SIDE / 2 + 0.5f));
        }
    }
    const rbar_texture_desc desc = {.image = {texels, REGIONS * SIDE, SIDE, .format = RBAR_RGBA8}};
    rbar_texture *atlas;
    check(context, rbar_texture_create(context, &desc, &atlas));
    return atlas;
}

static bool threshold(const rbar_fragment *pixel, void *atlas, rbar_color *color) {
    const rbar_color mask = rbar_texture_sample(atlas, pixel->u, pixel->v, &pixel->footprint);
    const float fill = pixel->values[0], softness = 0.015f;
    *color = mix(rgb(0x2c3342), pixel->color, (fill - mask.r) / softness);
    color->a = mask.a;
    return mask.a > 0;
}

static rbar_vertex *put_region(rbar_vertex *quad, int region, rbar_color color, float fill) {
    const rbar_box box = {(float)(MARGIN + region * SIDE), MARGIN, SIDE, SIDE};
    rbar_vertex *end = rbar_put_quad(quad, box, (rbar_color[]){color, color, color, color});
    for (rbar_vertex *vertex = quad; vertex < end; vertex++) {
        vertex->u = (vertex->u + (float)region) / REGIONS;
        vertex->values[0] = fill;
    }
    return end;
}

int main(int argc, char **argv) {
    canvas page = open_canvas(argc, argv, REGIONS * SIDE + 2 * MARGIN, 2 * (SIDE + MARGIN));
    rbar_texture *atlas = paint_atlas(page.context);
    rbar_vertex vertices[VERTICES], *next = vertices;

    // Above, the atlas as it is.
    const rbar_color white = rgb(0xffffff);
    rbar_put_quad(vertices, (rbar_box){MARGIN, MARGIN, REGIONS * SIDE, SIDE},
                  (rbar_color[]){white, white, white, white});
    draw(&page, (rbar_mesh){.vertices = vertices, .vertex_count = 6, .texture = atlas});

    // Below, its three bars in one draw.
    page.target.y = SIDE;
    next = put_region(next, 0, rgb(0xf0475a), 0.62f);
    next = put_region(next, 1, rgb(0xffc247), 0.75f);
    put_region(next, 2, rgb(0x4aa8ff), 0.6f);
    const rbar_mesh bars = {vertices, VERTICES, .shader = threshold, .user = atlas};
    draw(&page, bars);

    rbar_texture_destroy(atlas);
    save_and_close(&page);
    return 0;
}
