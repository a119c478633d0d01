// The rasterizer, with any floats in its vertices, its textures' coordinates and a shader's colour.
#include "fuzz/fuzz.h"

enum {
    MOST_VERTICES = 12,
    MOST_INDICES = 24,
};

static bool shade(const rbar_fragment *fragment, void *texture, rbar_color *color) {
    *color = rbar_texture_sample(texture, fragment->u, fragment->v, &fragment->footprint);
    color->r += fragment->values[0] * fragment->values[1];
    color->a *= fragment->color.a / (1 - fragment->values[2]);
    return fragment->values[3] < 0.75F;
}

static rbar_vertex take_vertex(byte_source *source, bool has_values) {
    rbar_vertex vertex = {0};
    vertex.x = take_float(source, 48);
    vertex.y = take_float(source, 48);
    vertex.u = take_float(source, 2);
    vertex.v = take_float(source, 2);
    vertex.color = take_color(source);
    for (size_t i = 0; has_values && i < COUNT(vertex.values); i++)
        vertex.values[i] = take_float(source, 1);
    return vertex;
}

static rbar_texture *take_texture(byte_source *source) {
    const uint8_t form = take_byte(source);
    rbar_texture_desc desc = {take_image(source), (rbar_filter)(form & 1),
                              (rbar_wrap)(form >> 1 & 1)};
    rbar_texture *texture;
    REQUIRE(rbar_texture_create(fast_context(), &desc, &texture) == RBAR_OK);
    rbar_image_destroy(&desc.image);
    return texture;
}

static void sample_anywhere(byte_source *source, const rbar_texture *texture) {
    float numbers[6];
    for (size_t i = 0; i < COUNT(numbers); i++)
        numbers[i] = take_float(source, 2);
    const rbar_footprint footprint = {numbers[2], numbers[3], numbers[4], numbers[5]};
    const rbar_color color = rbar_texture_sample(texture, numbers[0], numbers[1], &footprint);
    REQUIRE(color.a >= 0 && color.a <= 1.001F && color.r >= 0 && color.r <= 1.001F);
}

static rbar_status draw_mesh(rbar_context *context, const rbar_target *target, const void *mesh) {
    return rbar_mesh_draw(context, target, mesh);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    byte_source source = {data, size};
    const uint8_t form = take_byte(&source);
    const bool has_texture = form & 1, has_shader = form & 2, has_indices = form & 4;
    rbar_vertex vertices[MOST_VERTICES];
    uint32_t indices[MOST_INDICES];
    rbar_mesh mesh = {
        .vertices = vertices,
        .vertex_count = 1 + take_byte(&source) % MOST_VERTICES,
        .indices = has_indices ? indices : NULL,
        .topology = (rbar_topology)((form >> 5) % 3),
        .no_aa = form & 8,
    };
    for (size_t i = 0; i < mesh.vertex_count; i++)
        vertices[i] = take_vertex(&source, has_shader);
    if (form & 16 && mesh.vertex_count >= 6)
        rbar_put_line(vertices, (rbar_point){vertices[0].x, vertices[0].y},
                      (rbar_point){vertices[1].x, vertices[1].y}, vertices[0].u, vertices[0].color);
    mesh.index_count = has_indices ? take_byte(&source) % MOST_INDICES : 0;
    for (size_t i = 0; i < mesh.index_count; i++)
        indices[i] = take_byte(&source) % MOST_VERTICES;

    rbar_texture *texture = take_texture(&source);
    mesh.texture = has_texture ? texture : NULL;
    mesh.shader = has_shader ? shade : NULL;
    mesh.user = texture;
    draw_both_ways(&source, draw_mesh, &mesh);
    sample_anywhere(&source, texture);
    rbar_texture_destroy(texture);
    return 0;
}
