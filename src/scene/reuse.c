// Sharing prepared layers with an earlier scene, so that a change in an editor costs only the
// layers that it touches.
//
// Two layers are *twins* if all that preparing reads of them is the same. Their descriptions are
// compared as bytes, once each pointer to equal contents has been made equal too. So a field that
// this file does not know, or a difference in padding, can only cost the time to prepare a layer.
#include <string.h>

#include "bars/mask/figure.h"
#include "scene/prepared.h"

// ---- Memory that several scenes hold

typedef struct shared_pool {
    memory_pool pool; // holds this too
    size_t holders;
} shared_pool;

static void let_go(void *thing) {
    shared_pool *shared = thing;
    if (--shared->holders == 0)
        rbar_priv_pool_free(&(memory_pool){.possessions = shared->pool.possessions});
}

bool rbar_priv_hold(memory_pool *pool, shared_pool *shared) {
    shared->holders++;
    return rbar_priv_pool_adopt(pool, shared, let_go);
}

shared_pool *rbar_priv_share(memory_pool *pool, memory_pool *own, bool is_made) {
    shared_pool *shared = is_made ? rbar_priv_pool_take(own, 1, sizeof *shared) : NULL;
    if (!shared) {
        pool->status = own->status;
        rbar_priv_pool_free(own);
        return NULL;
    }
    shared->pool.possessions = own->possessions;
    return rbar_priv_hold(pool, shared) ? shared : NULL;
}

// ---- Finding twins

static bool same_bytes(const void *a, const void *b, size_t size) {
    return a == b || (a && b && memcmp(a, b, size) == 0);
}

// Points `a.field` to the items of `b`, if its own are the same.
#define ADOPT_IF_SAME(a, b, field, count)                                                          \
    if ((a).count == (b).count && same_bytes((a).field, (b).field, (a).count * sizeof *(a).field)) \
    (a).field = (b).field

static bool same_figure(const bar_figure *a, const bar_figure *b) {
    return a && b && a->count == b->count &&
           same_bytes(a->curves, b->curves, a->count * sizeof *a->curves);
}

static bool same_lives(const bar_desc *a, const bar_desc *b) {
    bool is_same = a->life_count == b->life_count;
    for (size_t i = 0; is_same && i < a->life_count; i++) {
        rbar_life life = a->lives[i];
        ADOPT_IF_SAME(life, b->lives[i], phases, phase_count);
        is_same = same_bytes(&life, &b->lives[i], sizeof life);
    }
    return is_same;
}

// A scene keeps no image, so there is nothing to compare one with.
static bool same_bar(bar_desc a, const bar_desc *b) {
    if (a.sprite.pixels || a.empty.pixels || a.mask.pixels || a.texture.pixels ||
        a.second_texture.pixels)
        return false;
    ADOPT_IF_SAME(a, *b, filled.stops, filled.stop_count);
    ADOPT_IF_SAME(a, *b, track.stops, track.stop_count);
    ADOPT_IF_SAME(a, *b, sheen.stops, sheen.stop_count);
    ADOPT_IF_SAME(a, *b, marks, mark_count);
    ADOPT_IF_SAME(a, *b, slices, slice_count);
    ADOPT_IF_SAME(a, *b, path, path_count);
    a.center = same_bytes(a.center, b->center, sizeof *a.center) ? b->center : a.center;
    a.anchor = same_bytes(a.anchor, b->anchor, sizeof *a.anchor) ? b->anchor : a.anchor;
    a.figure = same_figure(a.figure, b->figure) ? b->figure : a.figure;
    a.lives = same_lives(&a, b) ? b->lives : a.lives;
    return same_bytes(&a, b, sizeof a);
}

static bool same_effects(const effects_desc *a, const effects_desc *b) {
    return !(a && (a->clip.pixels || a->tip.pixels)) && same_bytes(a, b, sizeof *a);
}

static bool same_pose(const layer_pose *a, const layer_pose *b) {
    return a->flip_x == b->flip_x && a->flip_y == b->flip_y && a->rotate == b->rotate &&
           a->turn == b->turn && a->spin == b->spin;
}

static bool same_state(rbar_state a, rbar_state b) {
    return a.fill == b.fill && a.trail == b.trail && a.time == b.time && a.held_back == b.held_back;
}

// Effects keep what they have drawn of a bar in the state that its scene starts at.
static bool same_art(const layer_desc *a, const layer_desc *b, const rbar_state starts[2]) {
    return !a->art.is_mesh && !b->art.is_mesh && same_pose(&a->art.pose, &b->art.pose) &&
           isnan(a->inputs.fill) == isnan(b->inputs.fill) &&
           a->inputs.is_still == b->inputs.is_still && same_bar(a->art.bar, &b->art.bar) &&
           same_effects(a->art.effects, b->art.effects) &&
           (!a->art.effects || same_state(state_of_layer(&a->inputs, starts[0]),
                                          state_of_layer(&b->inputs, starts[1])));
}

// Fonts are not kept either, and a label among numbers depends on those.
static bool same_label(const layer_desc *a, const layer_desc *b) {
    label_desc desc = a->label;
    if (desc.font || a->subject || b->subject || strcmp(desc.text, b->label.text) != 0)
        return false;
    desc.text = b->label.text;
    desc.text_source = b->label.text_source;
    desc.size_source = b->label.size_source;
    return same_bytes(&desc, &b->label, sizeof desc) &&
           same_effects(a->label_effects, b->label_effects);
}

static bool are_twins(const layer_desc *a, const layer_desc *b, const rbar_state starts[2]) {
    return a->type == b->type &&
           (a->type == LAYER_ART ? same_art(a, b, starts)
                                 : a->type == LAYER_LABEL && same_label(a, b));
}

static void pair_up(layer_desc *layer, const layer_desc *old, const rbar_scene *earlier,
                    const rbar_state starts[2]) {
    for (; layer && old; layer = layer->next, old = old->next)
        if (!layer->twin && are_twins(layer, old, starts))
            layer->twin = &earlier->layers[old->index];
}

// One change adds or removes layers in one place, so they are paired from the start and the end.
void rbar_priv_find_twins(const layer_tree *tree, const rbar_scene *earlier) {
    const rbar_state starts[] = {tree->facts.state, earlier->facts.state};
    layer_desc *layer = tree->first;
    const layer_desc *old = earlier->described;
    pair_up(layer, old, earlier, starts);
    for (size_t count = tree->count; count > earlier->layer_count; count--)
        layer = layer->next;
    for (size_t count = earlier->layer_count; count > tree->count; count--)
        old = old->next;
    pair_up(layer, old, earlier, starts);
}
