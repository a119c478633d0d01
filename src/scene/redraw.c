// Redrawing a kept picture only where it changes.
//
// Each live layer's look is compared with the one that the picture holds. Where they differ, the
// layer says which pixels can: a bar those that its fronts have passed, a label its old and new
// text, a needle its old and new place, each widened by the reach of its effects. Those rectangles
// are cleared, and all layers are drawn in them again. A draw gives the same pixels under any clip,
// so the picture equals a fresh one.
#include <string.h>

#include "core/context.h"
#include "raster/layer.h"
#include "scene/prepared.h"

enum {
    PIXELS_FOR_A_RECT = 4000, // about what it costs to start drawing one more
    ROOM_FOR_PIECES = 6,      // rectangles that are kept free until those that overlap are cut
    STRIPS = 4,               // in the circle that a mesh can turn through
    LEAST_STRIP = 16,         // rows
    MOST_STRIPPED_CORNERS = 192,
};

// ---- The dirty rectangles

static bool overlap(rbar_rect a, rbar_rect b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

// The pixels that joining two rectangles adds.
static int64_t cost_of_joining(rbar_rect a, rbar_rect b) {
    const int64_t shared = overlap(a, b) ? rect_area(rbar_priv_rect_intersect(a, b)) : 0;
    return rect_area(rbar_priv_rect_union(a, b)) - rect_area(a) - rect_area(b) + shared;
}

static rbar_rect take_rect(dirty_list *dirty, size_t index) {
    const rbar_rect rect = dirty->rects[index];
    dirty->rects[index] = dirty->rects[--dirty->count];
    return rect;
}

// Until separate() is called, the rectangles may overlap.
static void add_dirty(dirty_list *dirty, rbar_rect rect) {
    while (!rect_is_empty(rect)) {
        size_t best = 0;
        int64_t least = INT64_MAX;
        for (size_t i = 0; i < dirty->count; i++) {
            const int64_t cost = cost_of_joining(dirty->rects[i], rect);
            best = cost < least ? i : best;
            least = cost < least ? cost : least;
        }
        if (least > PIXELS_FOR_A_RECT && dirty->count < MOST_DIRTY_RECTS - ROOM_FOR_PIECES) {
            dirty->rects[dirty->count++] = rect;
            return;
        }
        rect = rbar_priv_rect_union(take_rect(dirty, best), rect);
    }
}

// Adds what is left of a rectangle around a hole: up to four pieces.
static void add_pieces(dirty_list *dirty, rbar_rect rect, rbar_rect hole) {
    hole = rbar_priv_rect_intersect(rect, hole);
    const int right = hole.x + hole.width, bottom = hole.y + hole.height;
    const rbar_rect pieces[] = {{rect.x, rect.y, rect.width, hole.y - rect.y},
                                {rect.x, bottom, rect.width, rect.y + rect.height - bottom},
                                {rect.x, hole.y, hole.x - rect.x, hole.height},
                                {right, hole.y, rect.x + rect.width - right, hole.height}};
    for (size_t i = 0; i < COUNT_OF(pieces); i++)
        if (!rect_is_empty(pieces[i]))
            dirty->rects[dirty->count++] = pieces[i];
}

static bool find_overlap(const dirty_list *dirty, size_t *first, size_t *second) {
    for (*second = 1; *second < dirty->count; ++*second)
        for (*first = 0; *first < *second; ++*first)
            if (overlap(dirty->rects[*first], dirty->rects[*second]))
                return true;
    return false;
}

// Of two that overlap, the smaller is cut. Once there is no room for that, all such are joined.
static void separate(dirty_list *dirty) {
    bool has_room = true;
    for (size_t first, second; find_overlap(dirty, &first, &second);) {
        const rbar_rect a = take_rect(dirty, second), b = dirty->rects[first];
        has_room &= dirty->count + 4 <= MOST_DIRTY_RECTS;
        dirty->rects[first] = !has_room                     ? rbar_priv_rect_union(a, b)
                              : rect_area(a) > rect_area(b) ? a
                                                            : b;
        if (has_room)
            add_pieces(dirty, rect_area(a) > rect_area(b) ? b : a, dirty->rects[first]);
    }
}

// ---- What a layer changes

typedef struct layer_change {
    rbar_context *context;
    const scene_layer *layer;
    const layer_effects *effects; // or NULL
    const layer_look *looks[2];   // the old and the new
    dirty_list *dirty;
} layer_change;

// Takes pixels of the bare layer, in its own coordinates.
static void mark(void *user, rbar_rect rect) {
    const layer_change *change = user;
    const rbar_rect reach = change->effects ? rbar_priv_effects_reach(change->effects, rect) : rect;
    add_dirty(change->dirty, in_picture(&change->layer->place, reach));
}

static label_value value_in(const layer_look *look) {
    return (label_value){look->state.fill, look->total};
}

static rbar_status mark_label(layer_change *change) {
    const layer_look *const *looks = change->looks;
    const label *text = change->layer->label;
    const bool fades = looks[0]->opacity != looks[1]->opacity;
    rbar_rect rect;
    change->effects = change->layer->label_effects;
    for (int i = 0; i < 2 && fades; i++) {
        TRY(rbar_priv_label_bounds(change->context, text, value_in(looks[i]), &rect));
        mark(change, rect);
    }
    TRY(rbar_priv_label_change(change->context, text, value_in(looks[0]), value_in(looks[1]),
                               &rect));
    mark(change, rect);
    return RBAR_OK;
}

// Widens the bounds by the part of an edge that lies between two heights.
static local_box with_edge(local_box bounds, const rbar_vertex *a, const rbar_vertex *b, double top,
                           double bottom) {
    if (maxd(a->y, b->y) < top || mind(a->y, b->y) > bottom)
        return bounds;
    for (int end = 0; end < 2; end++) {
        const rbar_vertex *own = end ? b : a;
        const double y = clampd(own->y, top, bottom);
        bounds = box_including(
            bounds,
            (vec2){y == own->y ? own->x : lerp(a->x, b->x, (y - a->y) / ((double)b->y - a->y)), y});
    }
    return bounds;
}

// A needle that lies aslant covers little of its bounds, so it is bounded in strips of rows.
static void mark_mesh(layer_change *change, const posed_layer *posed) {
    const rbar_mesh *mesh = &posed->mesh;
    const rbar_rect all = rbar_priv_posed_bounds(posed);
    const int step = maxi(LEAST_STRIP, change->layer->area.height / STRIPS);
    if (mesh->index_count > MOST_STRIPPED_CORNERS || all.height > 2 * STRIPS * step) {
        mark(change, all);
        return;
    }
    for (int top = floor_to_int((double)all.y / step) * step; top < all.y + all.height;
         top += step) {
        local_box bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
        for (size_t i = 0; i < mesh->index_count; i++)
            bounds = with_edge(bounds, &mesh->vertices[mesh->indices[i]],
                               &mesh->vertices[mesh->indices[i % 3 == 2 ? i - 2 : i + 1]], top - 1,
                               top + step + 1);
        if (bounds.low.x > bounds.high.x)
            continue;
        const int left = floor_to_int(maxd(bounds.low.x - 1, all.x)),
                  right = ceil_to_int(mind(bounds.high.x + 1, all.x + all.width));
        mark(change, rbar_priv_rect_intersect(all, (rbar_rect){left, top, right - left, step}));
    }
}

static rbar_status mark_tips(const layer_change *change, const posed_layer *posed) {
    bar_transform tips[MOST_TIPS];
    int count;
    TRY(rbar_priv_bar_tips(change->context, posed->bar, &posed->state, tips, &count));
    for (int n = 0; n < count; n++) {
        rbar_vertex corners[4];
        const posed_layer tip = {
            .mesh = quad_mesh(&tips[n], change->effects->tip_reach, NULL, corners)};
        add_dirty(change->dirty, in_picture(&change->layer->place, rbar_priv_posed_bounds(&tip)));
    }
    return RBAR_OK;
}

static rbar_status mark_art(layer_change *change) {
    const prepared_art *art = &change->layer->art;
    posed_layer posed[2];
    change->effects = art->effects;
    for (int i = 0; i < 2; i++) {
        TRY(rbar_priv_pose_art(change->context, change->layer, change->looks[i], &posed[i]));
        if (!art->bar)
            mark_mesh(change, &posed[i]);
        else if (art->effects && art->effects->tip)
            TRY(mark_tips(change, &posed[i]));
    }
    return art->bar ? rbar_priv_bar_changes(change->context, &posed[0], &posed[1], mark, change)
                    : RBAR_OK;
}

static bool shows_the_same(const scene_layer *layer, const layer_look *a, const layer_look *b) {
    const bool has_same_pose = a->opacity == b->opacity && a->state.turn == b->state.turn;
    const bool has_no_value = layer->type == LAYER_GROUP || layer->type == LAYER_NUMBERS ||
                              (layer->type == LAYER_ART && !layer->art.bar);
    if (has_no_value || !has_same_pose || a->opacity == 0)
        return has_same_pose || (a->opacity == 0 && b->opacity == 0);
    if (layer->inputs.is_still)
        return true;
    return a->state.fill == b->state.fill && a->state.trail == b->state.trail &&
           a->total == b->total && a->flash == b->flash &&
           a->state.held_back == b->state.held_back &&
           (!layer->inputs.depends_on_time || a->state.time == b->state.time);
}

static rbar_status mark_layer(layer_change change) {
    const scene_layer *layer = change.layer;
    if (shows_the_same(layer, change.looks[0], change.looks[1]))
        return RBAR_OK;
    if (layer->type == LAYER_LABEL)
        return mark_label(&change);
    if (layer->type == LAYER_ART && change.looks[0]->opacity == change.looks[1]->opacity)
        return mark_art(&change);
    add_dirty(change.dirty, layer->area);
    return RBAR_OK;
}

// The layers of a hidden group change nothing, and the group marks all of itself when it returns.
static rbar_status find_changes(rbar_context *context, const rbar_scene *scene,
                                const scene_frame *frame, redraw_memory *memory) {
    layer_look *kept = memory->looks;
    size_t hidden_until = 0;
    for (size_t index = 0; index < scene->layer_count; index++) {
        const scene_layer *layer = &scene->layers[index];
        if (!is_live(layer))
            continue;
        const layer_look look = rbar_priv_look_of(scene, layer, frame);
        if (memory->is_drawn && index >= hidden_until)
            TRY(mark_layer((layer_change){context, layer, NULL, {kept, &look}, &memory->dirty}));
        if (layer->type == LAYER_GROUP && look.opacity == 0 && index >= hidden_until)
            hidden_until = layer->group.end;
        *kept++ = look;
    }
    return RBAR_OK;
}

// ---- Drawing

static rbar_status check_picture(rbar_context *context, const rbar_image *picture,
                                 rbar_rect bounds) {
    draw_surface surface;
    TRY(rbar_priv_open_surface(context, &(rbar_target){.image = *picture}, &surface));
    if (picture->width != bounds.width || picture->height != bounds.height)
        return FAIL(context, RBAR_INVALID, "the picture is %dx%d, but the scene is %dx%d",
                    picture->width, picture->height, bounds.width, bounds.height);
    return RBAR_OK;
}

static void clear_rect(const rbar_image *picture, rbar_rect rect) {
    const size_t size = picture->format == RBAR_RGB565 ? 2 : 4;
    for (int y = rect.y; y < rect.y + rect.height; y++)
        memset((uint8_t *)image_row(picture, y) + size * (size_t)rect.x, 0,
               size * (size_t)rect.width);
}

static rbar_status draw_changes(rbar_context *context, const rbar_image *picture,
                                const rbar_scene *scene, scene_frame frame, redraw_memory *memory) {
    dirty_list *dirty = &memory->dirty;
    if (!memory->is_drawn)
        add_dirty(dirty, rbar_scene_bounds(scene));
    if (context != memory->context || !memory->is_drawn)
        TRY(rbar_priv_reserve_for_scene(context, scene));
    memory->context = context;
    TRY(find_changes(context, scene, &frame, memory));
    separate(dirty);
    frame.is_partial = memory->is_drawn;
    for (const rbar_rect *rect = dirty->rects; rect < dirty->rects + dirty->count; rect++) {
        clear_rect(picture, *rect);
        TRY(rbar_priv_scene_draw_frame(context, &(rbar_target){*picture, .clip = rect}, scene,
                                       &frame));
    }
    return RBAR_OK;
}

// After a failure, it is not known what the picture holds.
rbar_status rbar_priv_redraw(rbar_context *context, const rbar_image *picture,
                             const rbar_scene *scene, const scene_frame *frame,
                             redraw_memory *memory) {
    memory->dirty.count = 0;
    TRY(check_picture(context, picture, rbar_scene_bounds(scene)));
    const rbar_status status = draw_changes(context, picture, scene, *frame, memory);
    memory->is_drawn = status == RBAR_OK;
    return status;
}

// One plain bar is drawn about as fast as it is copied.
bool rbar_priv_scene_is_costly(const rbar_scene *scene) {
    const scene_layer *only = scene->layers;
    return scene->layer_count > 1 || (only->type == LAYER_ART && only->art.effects);
}
