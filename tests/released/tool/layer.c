#include "released/tool/layer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *layer_text(case_layer layer, const char *name) {
    const int places[] = {layer.place, AS_FLAG, AT_TOP};
    for (size_t n = 0; n < COUNT_OF(places); n++) {
        const setting *found = case_find(layer.one, places[n], name);
        if (found)
            return found->value;
    }
    return NULL;
}

double layer_number(case_layer layer, const char *name, double fallback, double whole) {
    const char *text = layer_text(layer, name);
    if (!text)
        return fallback;
    char *end;
    const double value = strtod(text, &end);
    if (*end == '/')
        return value / strtod(end + 1, NULL);
    return *end == '%' ? value * whole / 100 : value;
}

// The place of an option's value among some words, which end in NULL.
static int choice(case_layer layer, const char *name, const char *const *words, int fallback) {
    const char *text = layer_text(layer, name);
    for (int n = 0; text && words[n]; n++)
        if (strcmp(text, words[n]) == 0)
            return n;
    return fallback;
}

// The numbers of a value such as 1,2,3,4 or 30x20. The last one repeats.
static void read_list(const char *text, double *numbers, int count) {
    for (int n = 0; text && n < count; n++) {
        char *end;
        numbers[n] = strtod(text, &end);
        text = *end ? end + 1 : text;
    }
}

static void set_size(case_layer layer, rbar_bar_desc *desc) {
    double box[4] = {0, 0, 1, 1};
    read_list(layer_text(layer, "size"), box + 2, 2);
    read_list(layer_text(layer, "box"), box, 4);
    desc->box = (rbar_box){0, 0, (float)box[2], (float)box[3]};
    const double side = fmin(box[2], box[3]);
    desc->radius = (float)layer_number(layer, "radius", side * 15 / 32, side / 2);
    desc->thickness = (float)layer_number(layer, "thickness", desc->radius / 4, desc->radius);
    if (desc->kind >= RBAR_KIND_PIE && !layer_text(layer, "thickness"))
        desc->thickness = desc->radius;
    desc->gap = (float)layer_number(layer, "gap", fmax(fmax(box[2], box[3]) / 40, 2), 0);
    desc->corner = (float)layer_number(layer, "corner", 0, 0);
    const double rim = desc->kind == RBAR_KIND_ORB ? desc->radius * 3 / 32 : 0;
    desc->border = (float)layer_number(layer, "border", rim, 0);
}

static void set_order(case_layer layer, rbar_bar_desc *desc) {
    static const char *const directions[] = {"cw",     "ccw",    "split",   "right",   "left",
                                             "up",     "down",   "split-x", "split-y", "outward",
                                             "inward", "follow", NULL};
    const rbar_direction usual = desc->kind == RBAR_KIND_BAR   ? RBAR_DIRECTION_RIGHT
                                 : desc->kind == RBAR_KIND_ORB ? RBAR_DIRECTION_UP
                                                               : RBAR_DIRECTION_CW;
    desc->direction = (rbar_direction)choice(layer, "direction", directions, (int)usual);
    desc->span = (float)layer_number(layer, "span", 360, 0);
    desc->slant = (float)layer_number(layer, "slant", 0, 0);
    desc->noise = (float)layer_number(layer, "noise", 0, 0);
    desc->segments = (int)layer_number(layer, "segments", 0, 0);
    desc->by_area = layer_text(layer, "by-area");
    desc->snap = (int)layer_number(layer, "snap", 0, 0);
    desc->life_count = layer_text(layer, "phases") != NULL;
    double range[2] = {0, 1};
    read_list(layer_text(layer, "range"), range, 2);
    desc->range_from = range[0];
    desc->range_to = range[1];
}

// Those with a border at an end, or with cells, in proportion.
static void set_preset(const char *name, rbar_bar_desc *desc) {
    desc->box = (rbar_box){0, 0, 256, 256};
    desc->radius = 120;
    desc->thickness = 34;
    if (strstr(name, "orb")) {
        desc->kind = RBAR_KIND_ORB;
        desc->direction = RBAR_DIRECTION_UP;
        desc->border = 12;
    } else if (strcmp(name, "health-bar") == 0) {
        desc->kind = RBAR_KIND_BAR;
        desc->direction = RBAR_DIRECTION_RIGHT;
        desc->border = 3;
    } else if (strcmp(name, "segmented-shield") == 0) {
        desc->segments = 8;
        desc->gap = 9;
        desc->border = 4;
    } else if (strcmp(name, "bipolar-knob") == 0) {
        desc->span = 270;
    }
}

rbar_bar_desc layer_desc(case_layer layer) {
    static const char *const kinds[] = {"ring", "image", "bar", "orb", "pie", "hue-wheel", NULL};
    static const rbar_point somewhere = {0, 0};
    rbar_bar_desc desc = {.kind = (rbar_kind)choice(layer, "kind", kinds, RBAR_KIND_RING),
                          .center = layer_text(layer, "center") ? &somewhere : NULL,
                          .no_aa = layer_text(layer, "aa"),
                          .border_color.a = 1};
    set_size(layer, &desc);
    set_order(layer, &desc);
    if (layer_text(layer, "preset"))
        set_preset(layer_text(layer, "preset"), &desc);
    return desc;
}
