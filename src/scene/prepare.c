// The third step: all the work on a scene's layers that no frame changes.
#include <string.h>

#include "core/context.h"
#include "core/image.h"
#include "scene/files.h"
#include "scene/prepared.h"

// ---- Bars

static void release_bar(void *bar) {
    rbar_bar_destroy(bar);
}

static bool create_bar(memory_pool *pool, const layer_desc *layer, const bar_desc *desc,
                       const rbar_bar *model, rbar_bar **bar) {

    return rbar_priv_pool_check(pool, layer->name,
                                model ? rbar_priv_bar_copy(pool->context, model, desc, bar)
                                      : rbar_priv_bar_create(pool->context, desc, bar)) &&
           rbar_priv_pool_adopt(pool, *bar, release_bar);
}

static bool has_paint_to_show(const bar_desc *desc) {
    const rbar_color filled = desc->filled.color, track = desc->track.color;
    const bool is_like_track =
        filled.r == track.r && filled.g == track.g && filled.b == track.b && filled.a == track.a;
    return desc->filled.stop_count > 0 || (filled.a > 0 && !is_like_track);
}

// Only drawing knows how much a border leaves of any shape. The search starts at the middle row, so
// for most bars it ends there.
static bool find_if_fill_shows(memory_pool *pool, const rbar_bar *bar, bool *shows) {
    const rbar_rect area = rbar_priv_bar_area(bar);
    const size_t size = (size_t)area.width * 4;
    uint8_t *rows = rbar_priv_allocate(pool->context, 2 * size);
    rbar_status status = rows ? RBAR_OK : OUT_OF_MEMORY(pool->context);
    *shows = false;
    for (int i = 0; i < area.height && !*shows && status == RBAR_OK; i++) {
        const int y = area.y + (area.height / 2 + i) % area.height;
        memset(rows, 0, 2 * size);
        for (size_t fill = 0; fill <= 1 && status == RBAR_OK; fill++) {
            const rbar_target row = {
                {rows + fill * size, area.width, 1, 0, RBAR_RGBA8}, NULL, -area.x, -y};
            status = rbar_bar_draw(pool->context, &row, bar, &(rbar_state){.fill = (double)fill});
        }
        *shows = memcmp(rows, rows + size, size) != 0;
    }
    rbar_priv_release(rows);
    return rbar_priv_pool_check(pool, NULL, status);
}

// A border that hides all of the fill gives way, unless it is the user's. If the fill does not show
// under the thinnest one either, the border is not to blame.
static bool uncover_fill(memory_pool *pool, layer_desc *layer, bar_desc desc, rbar_bar **bar) {
    art_desc *art = &layer->art;
    rbar_bar *thinner = *bar;
    bool shows;
    NEED(find_if_fill_shows(pool, *bar, &shows));
    while (!shows && desc.border > 0.5F) {
        desc.border /= 2;
        NEED(create_bar(pool, layer, &desc, NULL, &thinner) &&
             find_if_fill_shows(pool, thinner, &shows));
    }
    if (!shows || thinner == *bar)
        return true;
    if (art->border_source)
        return REFUSE(pool, art->border_source,
                      "%.3g pixels hide all of the fill; give a smaller one, such as %.3g%s",
                      art->bar.border / art->scale, desc.border / art->scale,
                      desc.kind == RBAR_KIND_RING ? ", or a greater --thickness" : "");
    *bar = thinner;
    art->bar.border = desc.border;
    for (layer_desc *copy = layer->next;
         copy && (copy->type != LAYER_ART || copy->art.bar.has_copy_before); copy = copy->next)
        if (copy->type == LAYER_ART) {
            copy->art.bar.border = desc.border;
            copy->twin = NULL;
        }
    return true;
}

// A narrow ramp may be meant, as the part of a larger order, so it is not stretched unasked.
static bool note_narrow_ramp(memory_pool *pool, const char *source, rbar_mask_info mask) {
    return !source || mask.is_shape || mask.high - mask.low >= 0.5F ||
           rbar_priv_pool_note(pool, source,
                               "its ramp spans only %.2f to %.2f; --normalize stretches it to 0..1",
                               (double)mask.low, (double)mask.high);
}

static bool has_images(const bar_desc *desc) {
    return desc->sprite.pixels || desc->empty.pixels || desc->mask.pixels || desc->texture.pixels;
}

static bool prepare_bar(memory_pool *pool, layer_desc *layer, const prepared_art *model,
                        prepared_art *art) {
    bar_desc desc = layer->art.bar;
    art->range[0] = desc.range_from;
    art->range[1] = desc.range_to;
    art->laps = 1;
    while (maxd(desc.range_from, desc.range_to) > 1) {
        art->laps *= 2;
        desc.range_from /= 2;
        desc.range_to /= 2;
    }
    if (pose_moves(&art->pose)) // so that its turn is its whole angle, with no rounding
        desc.rotate = 0;
    if (layer->art.effects) // they fade with it, as one
        desc.opacity = 1;
    const bool shares = model && has_images(&desc) && !layer->art.bar.figure;
    NEED(create_bar(pool, layer, &desc, shares ? model->bar : NULL, &art->bar));
    const bool may_hide = desc.border > 0 && has_paint_to_show(&desc) &&
                          isnan(layer->inputs.fill) && !layer->art.bar.has_copy_before &&
                          !rbar_priv_bar_is_cropped(art->bar);
    return (!may_hide || uncover_fill(pool, layer, desc, &art->bar)) &&
           note_narrow_ramp(pool, layer->art.ramp_source, rbar_bar_mask_info(art->bar));
}

// ---- Meshes

static void *keep_items(memory_pool *pool, const void *items, size_t count, size_t size) {
    void *kept = rbar_priv_pool_take(pool, count, size);
    return kept && count > 0 ? memcpy(kept, items, count * size) : kept;
}

static bool prepare_mesh(memory_pool *pool, const art_desc *desc, prepared_art *art) {
    rbar_mesh *mesh = &art->mesh;
    *mesh = desc->mesh;
    rbar_vertex *posed = rbar_priv_pool_take(pool, mesh->vertex_count, sizeof *posed);
    art->unposed = pose_moves(&art->pose)
                       ? keep_items(pool, mesh->vertices, mesh->vertex_count, sizeof *posed)
                       : posed;
    NEED(posed && art->unposed);
    rbar_priv_pose_vertices(&art->pose, (float)fmod(art->pose.rotate, 360), mesh->vertices,
                            mesh->vertex_count, posed);
    mesh->vertices = posed;
    NEED(!mesh->indices || (mesh->indices = keep_items(pool, mesh->indices, mesh->index_count,
                                                       sizeof *mesh->indices)));
    return !desc->texture.image.pixels ||
           rbar_priv_pool_texture(pool, desc->texture_source, &desc->texture, &mesh->texture);
}

// ---- Effects

static rbar_rect pixels_around(local_box box) {
    const double far = RBAR_MAX_COORDINATE;
    const int left = floor_to_int(clampd(box.low.x, -far, far)),
              top = floor_to_int(clampd(box.low.y, -far, far));
    return (rbar_rect){left, top, ceil_to_int(clampd(box.high.x, -far, far)) - left,
                       ceil_to_int(clampd(box.high.y, -far, far)) - top};
}

static local_box bounds_of(const posed_layer *posed) {
    if (posed->bar) {
        const rbar_rect area = rbar_priv_bar_area(posed->bar);
        return (local_box){{area.x, area.y}, {area.x + area.width, area.y + area.height}};
    }
    local_box bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (size_t i = 0; i < posed->mesh.vertex_count; i++)
        bounds =
            box_including(bounds, (vec2){posed->mesh.vertices[i].x, posed->mesh.vertices[i].y});
    return posed->mesh.vertex_count ? bounds : box_around_pivot(0);
}

rbar_rect rbar_priv_posed_bounds(const posed_layer *posed) {
    return rect_grown(pixels_around(bounds_of(posed)), 1);
}

// What moves can come anywhere in the circle through its furthest corner.
static rbar_rect body_of(const prepared_art *art) {
    const local_box bounds = bounds_of(&art->still);
    if (!pose_moves(&art->pose))
        return pixels_around(bounds);
    const vec2 pivot = art->bar ? rbar_priv_bar_pivot(art->bar) : art->pose.pivot;
    double radius = 0;
    for (int corner = 0; corner < 4; corner++)
        radius = maxd(radius, vec2_length(vec2_sub(box_corner(bounds, corner), pivot)));
    return pixels_around(box_inset((local_box){pivot, pivot}, -radius));
}

static bool is_opaque(const rbar_paint *paint) {
    for (size_t n = 0; n < paint->stop_count; n++)
        if (paint->stops[n].color.a != 1)
            return false;
    return paint->stop_count > 0 || paint->color.a == 1;
}

// Pips come and go, and squeezing moves a strip's corners.
static bool keeps_alpha(const bar_desc *desc) {
    return is_opaque(&desc->filled) && is_opaque(&desc->track) && desc->trail_color.a == 1 &&
           !desc->texture.pixels && !desc->empty.pixels && desc->life_count == 0 &&
           desc->strip != RBAR_STRIP_SQUEEZE;
}

// A shadow is blurred once, and kept, if the layer's alpha is the same in most frames.
static bool prepare_effects(memory_pool *pool, const layer_desc *layer, rbar_state state,
                            const prepared_art *model, prepared_art *art) {
    const bar_desc *bar = &layer->art.bar;
    const bool is_still = !pose_moves(&art->pose);
    art->is_pinned = is_still && art->bar && !isnan(layer->inputs.fill) && bar->wave == 0;
    art->keeps_alpha = is_still && (!art->bar || keeps_alpha(bar));
    const bool is_finished = is_still && layer->inputs.is_still;
    art->still.state = art->keeps_alpha && !is_finished
                           ? (rbar_state){.fill = 1}
                           : in_laps(art, state_of_layer(&layer->inputs, state));
    effects_desc desc = *layer->art.effects;
    desc.body = body_of(art);
    desc.model = model ? model->effects : NULL;
    desc.still = is_still ? &art->still : NULL;
    desc.is_finished = is_finished;
    desc.has_still_shadow = art->is_pinned || art->keeps_alpha;
    return rbar_priv_effects_prepare(pool, &desc, &art->effects);
}

// ---- Layers

// Even a layer that never changes may be out of view in the first frame.
static rbar_status add_needs(rbar_context *context, const art_desc *desc, const prepared_art *art,
                             bool flashes, scene_needs *needs) {
    if (art->effects) {
        const rbar_rect all = rbar_priv_rect_union(art->effects->body, art->effects->area);
        needs->canvas =
            rbar_priv_rect_union(needs->canvas, (rbar_rect){0, 0, all.width, all.height});
        raise_needs(&needs->meshes, art->effects->needs);
    }
    if (!art->bar) {
        if (pose_moves(&art->pose) && art->mesh.vertex_count > needs->posed_vertices)
            needs->posed_vertices = art->mesh.vertex_count;
        return rbar_priv_add_needs(context, &art->mesh, &needs->meshes);
    }
    needs->fades_bars |= desc->bar.opacity < 1;
    needs->fades_marks |= desc->bar.mark_color.a < 1;
    if (pose_moves(&art->pose))
        TRY(rbar_priv_add_turn_needs(context, art->bar, &needs->turns));
    return rbar_priv_add_bar_needs(context, art->bar, flashes, &needs->meshes);
}

static bool prepare_art(memory_pool *pool, layer_desc *desc, rbar_state start, scene_layer *layer) {
    const prepared_art *model = layer->subject ? &layer->subject->art : NULL;
    prepared_art *art = &layer->art;
    art->pose = desc->art.pose;
    art->laps = 1;
    NEED(desc->art.is_mesh ? prepare_mesh(pool, &desc->art, art)
                           : prepare_bar(pool, desc, model, art));
    art->still = (posed_layer){art->bar, .mesh = art->mesh};
    return !desc->art.effects || prepare_effects(pool, desc, start, model, art);
}

// A text can come to be anywhere in its picture, so each frame narrows its effects to what it
// reads.
static bool prepare_label(memory_pool *pool, const layer_desc *described, scene_layer *layer) {
    label_desc desc = described->label;
    if (described->label_effects) {
        effects_desc effects = *described->label_effects;
        effects.body = effects.picture;
        NEED(rbar_priv_effects_prepare(pool, &effects, &layer->label_effects));
    }
    if (layer->subject) {
        const vec2 room = rbar_priv_room_among_numbers(layer->subject->numbers);
        desc.room_width = fminf(desc.room_width, (float)room.x);
        desc.room_height = fminf(desc.room_height, (float)room.y);
    }
    return rbar_priv_label_prepare(pool, &desc, &layer->label);
}

// Art and labels take most of the time, so each has a pool that a later scene can share.
static bool prepare_or_share(memory_pool *pool, layer_desc *desc, rbar_state start,
                             scene_layer *layer) {
    const scene_layer *twin = desc->twin;
    if (!twin) {
        memory_pool own = {.context = pool->context};
        const bool is_made = desc->type == LAYER_ART ? prepare_art(&own, desc, start, layer)
                                                     : prepare_label(&own, desc, layer);
        layer->memory = rbar_priv_share(pool, &own, is_made);
        return layer->memory != NULL;
    }
    if (desc->type == LAYER_ART) {
        layer->art = twin->art;
    } else {
        layer->label = twin->label;
        layer->label_effects = twin->label_effects;
    }
    layer->memory = twin->memory;
    return rbar_priv_hold(pool, layer->memory);
}

static bool add_art(memory_pool *pool, layer_desc *desc, rbar_scene *scene, scene_layer *layer) {
    const prepared_art *art = &layer->art;
    NEED(prepare_or_share(pool, desc, scene->facts.state, layer));
    layer->area =
        in_picture(&layer->place, art->effects ? art->effects->area : rect_grown(body_of(art), 1));
    const bool flashes = scene->channels[layer->inputs.channel].motion.flash > 0;
    return rbar_priv_pool_check(pool, NULL,
                                add_needs(pool->context, &desc->art, art, flashes, &scene->needs));
}

static bool prepare_layer(memory_pool *pool, layer_desc *desc, rbar_scene *scene) {
    scene_layer *layer = &scene->layers[desc->index];
    *layer = (scene_layer){desc->type, desc->inputs, desc->place, desc->place.clip,
                           .subject = desc->subject ? &scene->layers[desc->subject->index] : NULL};
    const bool fades = desc->inputs.opacity < 1 || desc->inputs.pulse > 0;
    scene->needs.fades_leaves |= fades && desc->type != LAYER_GROUP;
    scene->live_count += is_live(layer);
    switch (desc->type) {
    case LAYER_ART:
        return add_art(pool, desc, scene, layer);
    case LAYER_NUMBERS:
        return rbar_priv_prepare_numbers(pool, &desc->numbers, &layer->subject->art,
                                         &layer->numbers);
    case LAYER_LABEL:
        return prepare_or_share(pool, desc, scene->facts.state, layer);
    case LAYER_WIREFRAME:
        layer->wireframe = desc->wireframe;
        scene->needs.has_wireframe = true;
        return true;
    default:
        layer->group = desc->group;
        scene->needs.group_depth = maxi(scene->needs.group_depth, fades ? desc->group.depth : 0);
        return true;
    }
}

// ---- Values

static bool keep_values(memory_pool *pool, value_table from, value_table *to) {
    *to = (value_table){rbar_priv_pool_take(pool, from.count, sizeof *to->of), from.count};
    NEED(to->of);
    for (size_t slot = 0; slot < from.count; slot++) {
        to->of[slot] = from.of[slot];
        NEED(slot == 0 ||
             (to->of[slot].name = rbar_priv_pool_format(pool, "%s", from.of[slot].name)));
    }
    return true;
}

static bool keep_channels(memory_pool *pool, const layer_tree *tree, rbar_scene *scene) {
    scene_channel *channels = rbar_priv_pool_take(pool, tree->channel_count, sizeof *channels);
    shown_value *at_rest = rbar_priv_pool_take(pool, tree->channel_count, sizeof *at_rest);
    NEED(channels && at_rest);
    for (size_t i = 0; i < tree->channel_count; i++) {
        scene_channel *channel = &channels[i];
        *channel = tree->channels[i];
        NEED(channel->slots =
                 keep_items(pool, channel->slots, channel->slot_count, sizeof *channel->slots));
        const motion_target own = rbar_priv_channel_target(channel, tree->values.of);
        at_rest[i] = (shown_value){own.fill, own.fill, own.fill, .total = own.total};
    }
    scene->channels = channels;
    scene->channel_count = tree->channel_count;
    scene->at_rest = at_rest;
    return true;
}

bool rbar_priv_prepare_scene(memory_pool *pool, const layer_tree *tree, rbar_scene *scene) {
    scene->facts = tree->facts;
    scene->layer_count = tree->count;
    scene->layers = rbar_priv_pool_take(pool, tree->count, sizeof *scene->layers);
    NEED(scene->layers && keep_values(pool, tree->values, &scene->values) &&
         keep_channels(pool, tree, scene));
    for (layer_desc *desc = tree->first; desc; desc = desc->next)
        NEED(prepare_layer(pool, desc, scene) || rbar_priv_fail_within(pool, desc->way));
    return true;
}
