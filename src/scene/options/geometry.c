// A mesh's vertices and triangles, which only a scene file can give.
#include <math.h>

#include "scene/options/value.h"

static bool is_list_of(const json_t *json, size_t size, size_t leading_numbers) {
    NEED(json_array_size(json) == size);
    for (size_t i = 0; i < leading_numbers; i++)
        NEED(json_is_number(json_array_get(json, i)));
    return true;
}

static bool read_vertex(const value_reader *reader, const json_t *json, size_t index,
                        rbar_vertex *vertex) {
    const char *color_text = json_string_value(json_array_get(json, 4));
    if (!is_list_of(json, 5, 4) || !color_text)
        return REJECT(reader, "vertex %zu is not [x, y, u, v, \"#rrggbbaa\"]", index);
    float *const fields[] = {&vertex->x, &vertex->y, &vertex->u, &vertex->v};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        const double number = json_number_value(json_array_get(json, i));
        if (fabs(number) > RBAR_MAX_COORDINATE)
            return REJECT_EXCESS(reader, "vertex %zu has %.10g; the limit is %ld (2^21) either way",
                                 index, number, RBAR_MAX_COORDINATE);
        *fields[i] = (float)number;
    }
    phrase source = {0};
    rbar_priv_phrase_add(&source, "%s: vertex %zu", reader->source, index);
    option_value color;
    NEED(rbar_priv_color_type.parse(&(value_reader){reader->pool, .source = source.text},
                                    color_text, &color));
    vertex->color = color.color;
    return true;
}

static bool check_is_list(const value_reader *reader, const json_t *json) {
    return json_is_array(json) || REJECT(reader, "must be %s", reader->option->type->expected);
}

static bool read_vertices(const value_reader *reader, const json_t *json, option_value *value) {
    NEED(check_is_list(reader, json));
    const size_t count = json_array_size(json);
    rbar_vertex *vertices = rbar_priv_pool_take(reader->pool, count, sizeof *vertices);
    NEED(vertices);
    for (size_t i = 0; i < count; i++)
        NEED(read_vertex(reader, json_array_get(json, i), i, &vertices[i]));
    value->items = vertices;
    value->item_count = count;
    return true;
}

static bool scan_triangle(const json_t *json, uint32_t *corners) {
    NEED(is_list_of(json, 3, 3));
    for (size_t i = 0; i < 3; i++) {
        const double number = json_number_value(json_array_get(json, i));
        NEED(number >= 0 && number <= UINT32_MAX && floor(number) == number);
        corners[i] = (uint32_t)number;
    }
    return true;
}

static bool read_triangles(const value_reader *reader, const json_t *json, option_value *value) {
    NEED(check_is_list(reader, json));
    const size_t count = json_array_size(json);
    uint32_t *corners = rbar_priv_pool_take(reader->pool, 3 * count, sizeof *corners);
    NEED(corners);
    for (size_t i = 0; i < count; i++) {
        if (!scan_triangle(json_array_get(json, i), &corners[3 * i]))
            return REJECT(reader, "triangle %zu is not three vertex numbers like [0, 1, 2]", i);
    }
    value->items = corners;
    value->item_count = 3 * count;
    return true;
}

static json_t *write_vertices(const option *row, const option_value *value) {
    (void)row;
    const rbar_vertex *vertices = value->items;
    json_t *list = json_array();
    for (const rbar_vertex *v = vertices; v < vertices + value->item_count; v++)
        list = with_item(list, json_pack("[ffffs]", rbar_priv_tidy_float(v->x),
                                         rbar_priv_tidy_float(v->y), rbar_priv_tidy_float(v->u),
                                         rbar_priv_tidy_float(v->v),
                                         rbar_priv_spell_color(v->color).text));
    return list;
}

static json_t *write_triangles(const option *row, const option_value *value) {
    (void)row;
    const uint32_t *corners = value->items;
    json_t *list = json_array();
    for (const uint32_t *c = corners; c < corners + value->item_count; c += 3)
        list = with_item(list, rbar_priv_write_numbers((const double[]){c[0], c[1], c[2]}, 3));
    return list;
}

const value_type rbar_priv_vertices_type = {"", "a list of vertices", .is_pixels = true,
                                            .read_json = read_vertices, .write = write_vertices};
const value_type rbar_priv_triangles_type = {"", "a list of triangles", .read_json = read_triangles,
                                             .write = write_triangles};
