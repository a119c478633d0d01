// The pictures that have changed on purpose since the release. Each row is a correction that
// CHANGELOG.md names, and the narrowest test of a layer's options that covers it. No input is a
// JPEG, a TGA of the kinds that were misread, or a mask of white noise, so those corrections need
// none.
#include "released/tool/corrections.h"

#include <string.h>

#include "released/hidden_ends.h"
#include "released/tool/layer.h"

typedef struct {
    const char *name;
    bool (*may_change)(case_layer layer, const rbar_bar_desc *desc);
    double share; // of the picture, at most
} correction;

static bool shows_hidden_end_at(case_layer layer, const rbar_bar_desc *desc, double fill) {
    const char *trail = layer_text(layer, "trail");
    const double ahead = layer_number(layer, "trail", 0, 1) + (trail && *trail == '+' ? fill : 0);
    return may_come_into_view(desc, fill) || may_come_into_view(desc, fmin(ahead, 1)) ||
           is_near_hidden_end(desc, layer_number(layer, "intro", 1, 1));
}

static bool shows_hidden_end(case_layer layer, const rbar_bar_desc *desc) {
    if (strcmp(layer.one->command, "mask") == 0)
        return false;
    const double from = layer_number(layer, "from", 0, 1), to = layer_number(layer, "to", 1, 1);
    const int frames = (int)layer_number(layer, "frames", 0, 0);
    for (int n = 0; n < frames; n++)
        if (shows_hidden_end_at(layer, desc, from + (to - from) * n / (frames - 1)))
            return true;
    return shows_hidden_end_at(layer, desc, layer_number(layer, "fill", 1, 1));
}

static bool has_open_cells(case_layer layer, const rbar_bar_desc *desc) {
    (void)layer;
    return desc->segments > 2 && desc->gap > 0 && (desc->kind == RBAR_KIND_BAR || desc->span < 360);
}

static bool may_blend_marks_twice(case_layer layer, const rbar_bar_desc *desc) {
    const char *color = layer_text(layer, "mark-color"), *marks = layer_text(layer, "marks");
    const bool is_split =
        desc->direction == RBAR_DIRECTION_SPLIT || desc->direction >= RBAR_DIRECTION_SPLIT_X;
    return color && strlen(color) == strlen("#rrggbbaa") &&
           (desc->life_count || (marks && (is_split || strchr(marks, ','))));
}

static bool has_hard_mirror(case_layer layer, const rbar_bar_desc *desc) {
    (void)layer;
    const rbar_direction way = desc->direction;
    const bool is_split = way == RBAR_DIRECTION_SPLIT || way == RBAR_DIRECTION_SPLIT_X ||
                          way == RBAR_DIRECTION_SPLIT_Y;
    return desc->no_aa && desc->kind < RBAR_KIND_PIE &&
           (is_split || (desc->kind == RBAR_KIND_RING && desc->segments));
}

static const correction corrections[] = {
    {"centres on an edge fall evenly", has_hard_mirror, 0.1},
    {"overlapping marks blend once", may_blend_marks_twice, 0.1},
    {"the cells of an open shape are equal", has_open_cells, 1},
    {"the ends of a fill show beside a border", shows_hidden_end, 0.5},
};

double corrected_share(const tool_case *one) {
    double share = 0;
    for (int place = one->layer_count ? 1 : AT_TOP; place <= one->layer_count; place++) {
        const case_layer layer = {one, place};
        const rbar_bar_desc desc = layer_desc(layer);
        for (size_t n = 0; n < COUNT_OF(corrections); n++)
            if (corrections[n].may_change(layer, &desc))
                share += corrections[n].share;
    }
    return share;
}
