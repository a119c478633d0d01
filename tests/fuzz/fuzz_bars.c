// Bars with any numbers in their descriptions and states. An input is a list of changes to a
// kind's defaults, so most of a description stays valid.
#include <stdlib.h>
#include <string.h>

#include "fuzz/fuzz.h"

enum {
    MOST_CHANGES = 16,
    MOST_ITEMS = 5,
    SIDE = 32,
};

// A description, and all that it may point to.
typedef struct sketch {
    rbar_bar_desc desc;
    rbar_point points[2];
    rbar_stop stops[2][MOST_ITEMS];
    float marks[MOST_ITEMS];
    double slices[MOST_ITEMS], phases[MOST_ITEMS];
    rbar_life lives[2];
} sketch;

#define AT(field) offsetof(rbar_bar_desc, field)

static void *field_at(sketch *bar, size_t offset) {
    return (char *)&bar->desc + offset;
}

static void change_float(byte_source *source, sketch *bar) {
    static const struct {
        size_t offset;
        double usual;
    } fields[] = {
        {AT(box.x), SIDE},  {AT(box.y), SIDE}, {AT(box.width), SIDE}, {AT(box.height), SIDE},
        {AT(rotate), 360},  {AT(opacity), 1},  {AT(start), 360},      {AT(span), 360},
        {AT(feather), 1},   {AT(slant), 80},   {AT(noise), 1},        {AT(border), SIDE},
        {AT(radius), SIDE}, {AT(gap), SIDE},   {AT(thickness), SIDE}, {AT(mark_width), SIDE},
        {AT(corner), SIDE}, {AT(gloss), 1},    {AT(glow), 1},         {AT(mark_length), SIDE},
        {AT(light[0]), 1},  {AT(light[1]), 1}, {AT(light[2]), 1},     {AT(wave), SIDE},
    };
    const size_t chosen = take_byte(source) % COUNT(fields);
    *(float *)field_at(bar, fields[chosen].offset) = take_float(source, fields[chosen].usual);
}

// A choice goes one past its last value, and a count anywhere.
static void change_int(byte_source *source, sketch *bar) {
    static const struct {
        size_t offset;
        int choices;
    } fields[] = {
        {AT(snap), 0},       {AT(seed), 0},    {AT(sides), 0},  {AT(segments), 0},
        {AT(direction), 12}, {AT(round), 3},   {AT(filter), 2}, {AT(strip), 2},
        {AT(caps), 2},       {AT(method), 2},  {AT(angles), 2}, {AT(bounds), 2},
        {AT(mask_mode), 3},  {AT(channel), 4},
    };
    const size_t chosen = take_byte(source) % COUNT(fields);
    const int choices = fields[chosen].choices;
    const int value = choices ? take_byte(source) % (choices + 1) : take_int(source);
    memcpy(field_at(bar, fields[chosen].offset), &value, sizeof value);
}

static void change_switch(byte_source *source, sketch *bar) {
    static const size_t fields[] = {AT(flip_x),  AT(flip_y),    AT(no_aa),
                                    AT(by_area), AT(plain),     AT(no_pips),
                                    AT(invert),  AT(normalize), AT(color_by_fill)};
    *(bool *)field_at(bar, fields[take_byte(source) % COUNT(fields)]) = true;
}

static void change_color(byte_source *source, sketch *bar) {
    static const size_t fields[] = {AT(filled.color), AT(track.color), AT(trail_color),
                                    AT(border_color), AT(mark_color)};
    rbar_color *color = field_at(bar, fields[take_byte(source) % COUNT(fields)]);
    *color = take_color(source);
}

static const size_t image_fields[] = {AT(mask), AT(sprite), AT(empty), AT(texture),
                                      AT(second_texture)};

static void change_image(byte_source *source, sketch *bar) {
    rbar_image *image = field_at(bar, image_fields[take_byte(source) % COUNT(image_fields)]);
    rbar_image_destroy(image);
    *image = take_image(source);
}

static void change_point(byte_source *source, sketch *bar) {
    const int which = take_byte(source) % 2;
    bar->points[which].x = take_float(source, SIDE);
    bar->points[which].y = take_float(source, SIDE);
    *(which ? &bar->desc.anchor : &bar->desc.center) = &bar->points[which];
}

static void change_range(byte_source *source, sketch *bar) {
    bar->desc.range_from = take_double(source, 1);
    bar->desc.range_to = take_double(source, 1);
}

static void change_gradient(byte_source *source, sketch *bar) {
    const int which = take_byte(source) % 2;
    rbar_paint *paint = which ? &bar->desc.track : &bar->desc.filled;
    rbar_stop *stops = bar->stops[which];
    paint->stops = stops;
    paint->stop_count = take_byte(source) % (MOST_ITEMS + 1);
    for (size_t i = 0; i < paint->stop_count; i++) {
        stops[i].at = (i > 0 ? stops[i - 1].at : 0) + take_float(source, 0.5);
        stops[i].color = take_color(source);
    }
}

static void change_marks(byte_source *source, sketch *bar) {
    bar->desc.marks = bar->marks;
    bar->desc.mark_count = take_byte(source) % (MOST_ITEMS + 1);
    for (size_t i = 0; i < bar->desc.mark_count; i++)
        bar->marks[i] = take_float(source, 1);
}

static size_t take_amounts(byte_source *source, double *amounts) {
    const size_t count = take_byte(source) % (MOST_ITEMS + 1);
    for (size_t i = 0; i < count; i++)
        amounts[i] = take_double(source, 1000);
    return count;
}

static void change_slices(byte_source *source, sketch *bar) {
    bar->desc.slices = bar->slices;
    bar->desc.slice_count = take_amounts(source, bar->slices);
}

static void change_lives(byte_source *source, sketch *bar) {
    const size_t count = take_amounts(source, bar->phases), last = count / 2;
    bar->lives[0] = (rbar_life){bar->phases, count - last};
    bar->lives[1] = (rbar_life){bar->phases + count - last, last};
    bar->desc.lives = bar->lives;
    bar->desc.life_count = last ? 2 : 1;
}

static void take_changes(byte_source *source, sketch *bar) {
    static void (*const changes[])(byte_source *, sketch *) = {
        change_float,  change_float, change_float,    change_int,    change_int,
        change_switch, change_color, change_image,    change_point,  change_range,
        change_marks,  change_lives, change_gradient, change_slices,
    };
    for (int left = take_byte(source) % MOST_CHANGES; left > 0; left--)
        changes[take_byte(source) % COUNT(changes)](source, bar);
}

typedef struct moment {
    const rbar_bar *bar;
    rbar_state state;
} moment;

static rbar_status draw_moment(rbar_context *context, const rbar_target *target,
                               const void *subject) {
    const moment *now = subject;
    return rbar_bar_draw(context, target, now->bar, &now->state);
}

static void draw_some_state(byte_source *source, const rbar_bar *bar) {
    moment now = {.bar = bar};
    now.state.fill = 0.625 - take_double(source, 0.625);
    now.state.trail = take_double(source, 1);
    now.state.time = take_double(source, 1);
    now.state.held_back = take_double(source, 1);
    draw_both_ways(source, draw_moment, &now);
    rbar_mesh mesh;
    is_accepted(fast_context(), rbar_bar_triangles(fast_context(), bar, &now.state, &mesh));
}

static void write_mask(const rbar_bar_desc *desc, rbar_format format) {
    rbar_image mask;
    REQUIRE(rbar_image_create(fast_context(), SIDE - 3, SIDE - 9, format, &mask) == RBAR_OK);
    is_accepted(fast_context(), rbar_mask_write(fast_context(), &mask, desc, 1));
    rbar_image_destroy(&mask);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    byte_source source = {data, size};
    const uint8_t form = take_byte(&source);
    const rbar_kind kind = (rbar_kind)(form % (RBAR_KIND_HUE_WHEEL + 1));
    sketch drawn = {.desc = rbar_bar_defaults(kind, SIDE, SIDE)};
    take_changes(&source, &drawn);
    rbar_bar *bar;
    if (is_accepted(fast_context(), rbar_bar_create(fast_context(), &drawn.desc, &bar)))
        draw_some_state(&source, bar);
    rbar_bar_destroy(bar);
    if (form >= 192)
        write_mask(&drawn.desc, form >= 224 ? RBAR_RGBA16 : RBAR_RGBA8);
    for (size_t i = 0; i < COUNT(image_fields); i++)
        rbar_image_destroy(field_at(&drawn, image_fields[i]));
    return 0;
}
