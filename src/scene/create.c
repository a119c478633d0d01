// A scene's life: creating it by the first three steps, what can be asked of it, and its end.
#include <string.h>

#include "core/context.h"
#include "scene/prepared.h"
#include "scene/resolve/resolve.h"

// ---- Creating

static bool read_options(memory_pool *pool, const char *const *words, command_line *line) {
    static const char *const none[] = {NULL};
    NEED(rbar_priv_read_command_line(pool, words ? words : none, line));
    if (line->operand_count > 0)
        return REFUSE(pool, line->operands[0], "is no option; a scene file's text goes in `json`");
    for (option_id id = KEY_COUNT; id < OPTION_COUNT; id++)
        if (is_given(&line->flags, id))
            return REFUSE(pool, line->flags.of[id].source,
                          "is an option of the tool, and no part of a scene");
    return true;
}

static bool lay_flags_over(memory_pool *pool, const scene_request *request, settings *top) {
    command_line line;
    NEED(request->flags || read_options(pool, request->desc.options, &line));
    const flag_set *flags = request->flags ? request->flags : &line.flags;
    FOR_EACH_KEY(id) {
        if (is_given(flags, id)) {
            top->of[id] = flags->of[id];
            top->of[id].is_flag = true;
        }
    }
    return true;
}

static scene_settings *read_and_resolve(scene_maker *maker, const scene_request *request) {
    memory_pool *pool = maker->pool;
    const char *json = request->desc.json,
               *name = request->desc.name ? request->desc.name : "scene";
    settings *defaults = rbar_priv_pool_take(pool, 1, sizeof *defaults);
    scene_settings *whole = rbar_priv_pool_take(pool, 1, sizeof *whole);
    if (!defaults || !whole || !rbar_priv_reset_options(pool, defaults->of, KEY_COUNT))
        return NULL;
    *whole = (scene_settings){*defaults, .defaults = maker->defaults = defaults};
    const preset_chain root = {json ? name : NULL, json, .outer = NULL};
    const bool is_resolved = (!json || rbar_priv_read_scene(pool, defaults, name, json, whole)) &&
                             lay_flags_over(pool, request, &whole->top) &&
                             rbar_priv_declare_values(maker, &whole->top) &&
                             rbar_priv_resolve(maker, whole, &root);
    return is_resolved ? whole : NULL;
}

// The three pools of a scene that is being made, by how long they last.
typedef struct scene_pools {
    memory_pool scene, draft, images;
} scene_pools;

static scene_maker maker_in(scene_pools *pools, const scene_request *request) {
    return (scene_maker){&pools->draft, &pools->images, request->desc.load, request->desc.user,
                         .density = request->density > 0 ? request->density : 1};
}

static rbar_rect stored_bounds(const scene_settings *whole) {
    const scaling scale = scaling_of(&whole->top);
    const int pixel_scale = (int)fmax(number_of(&whole->top, OPT_PIXEL_SCALE), 1);
    return (rbar_rect){0, 0, (int)scale.to[0] * pixel_scale, (int)scale.to[1] * pixel_scale};
}

rbar_status rbar_priv_scene_measure(rbar_context *context, const scene_request *request,
                                    rbar_rect *bounds) {
    scene_pools pools = {.draft.context = context, .images.context = context};
    scene_maker maker = maker_in(&pools, request);
    const scene_settings *whole = read_and_resolve(&maker, request);
    if (whole)
        *bounds = stored_bounds(whole);
    rbar_priv_pool_free(&pools.images);
    rbar_priv_pool_free(&pools.draft);
    return pools.draft.status;
}

static bool keep_text(memory_pool *pool, const char **text) {
    return !*text || (*text = rbar_priv_pool_format(pool, "%s", *text));
}

static bool keep_facts(memory_pool *pool, scene_facts *facts) {
    palette_choice *palette = &facts->palette.palette;
    return keep_text(pool, &facts->alpha_mode.source) && keep_text(pool, &facts->palette.source) &&
           keep_text(pool, &facts->dither.source) &&
           (palette->origin != PALETTE_FILE || keep_text(pool, &palette->path));
}

static void release_pool(void *pool) {
    rbar_priv_pool_free(pool);
}

// Leaves `other` empty, and frees what it held along with `pool`.
static bool take_over(memory_pool *pool, memory_pool *other) {
    memory_pool *kept = rbar_priv_pool_take(pool, 1, sizeof *kept);
    NEED(kept);
    kept->possessions = other->possessions;
    other->possessions = NULL;
    return rbar_priv_pool_adopt(pool, kept, release_pool);
}

// Which options apply to a layer depends on its mask, which no rule may have asked about.
// NOLINTNEXTLINE(misc-no-recursion): parts nest at most SCENE_MAX_DEPTH deep
static void find_usable_options(const rbar_scene *scene, scene_settings *whole) {
    FOR_EACH_LAYER(layer, whole) {
        if (layer->part) {
            find_usable_options(scene, layer->part);
            continue;
        }
        if (is_given(&layer->values, OPT_MASK))
            layer->mask =
                rbar_bar_mask_info(scene->layers[layer->described->index].art.bar).is_shape
                    ? MASK_HAS_SHAPE
                    : MASK_HAS_RAMP;
        rbar_priv_find_usable(whole, layer);
    }
}

static bool make_scene(scene_pools *pools, const scene_request *request, rbar_scene *scene) {
    scene_maker maker = maker_in(pools, request);
    scene_settings *whole = read_and_resolve(&maker, request);
    NEED(whole);
    if (request->accept_bounds && !request->accept_bounds(stored_bounds(whole), request->user))
        return REFUSE_EXCESS(&pools->draft, NULL, "the picture is too large for its use");
    layer_tree tree;
    NEED(rbar_priv_describe_scene(&maker, whole, &tree));
    if (request->earlier)
        rbar_priv_find_twins(&tree, request->earlier);
    NEED(rbar_priv_prepare_scene(&pools->scene, &tree, scene) &&
         keep_facts(&pools->scene, &scene->facts));
    if (request->keeps == KEEP_NOTHING)
        return true;
    find_usable_options(scene, whole);
    scene->settings = whole;
    scene->described = tree.first;
    return take_over(&pools->scene, &pools->draft) &&
           (request->keeps != KEEP_IMAGES || take_over(&pools->scene, &pools->images));
}

static void forget_notes(rbar_context *context) {
    context->notes.size = context->notes.count = 0;
}

rbar_status rbar_priv_scene_create(rbar_context *context, const scene_request *request,
                                   rbar_scene **scene) {
    scene_pools pools = {
        .scene.context = context, .draft.context = context, .images.context = context};
    forget_notes(context);
    *scene = rbar_priv_pool_take(&pools.scene, 1, sizeof **scene);
    const bool is_made = *scene && make_scene(&pools, request, *scene);
    rbar_priv_pool_free(&pools.images);
    rbar_priv_pool_free(&pools.draft);
    if (is_made) {
        (*scene)->pool = (memory_pool){.possessions = pools.scene.possessions};
        return RBAR_OK;
    }
    *scene = NULL;
    forget_notes(context);
    rbar_priv_pool_free(&pools.scene);
    return pools.draft.status != RBAR_OK ? pools.draft.status : pools.scene.status;
}

rbar_status rbar_scene_create(rbar_context *context, const rbar_scene_desc *desc,
                              rbar_scene **scene) {
    return rbar_priv_scene_create(context, &(scene_request){.desc = *desc}, scene);
}

void rbar_scene_destroy(rbar_scene *scene) {
    if (scene)
        rbar_priv_pool_free(&(memory_pool){.possessions = scene->pool.possessions});
}

// ---- Asking

rbar_rect rbar_scene_bounds(const rbar_scene *scene) {
    return (rbar_rect){0, 0, scene->facts.width, scene->facts.height};
}

rbar_state rbar_scene_state(const rbar_scene *scene) {
    return scene->facts.state;
}

const scene_facts *rbar_priv_scene_facts(const rbar_scene *scene) {
    return &scene->facts;
}

const value_table *rbar_priv_scene_values(const rbar_scene *scene) {
    return &scene->values;
}

rbar_state rbar_priv_scene_state_at(const rbar_scene *scene, double fill) {
    rbar_state state = scene->facts.state;
    state.fill = fill;
    state.trail = isnan(scene->facts.trail_lead) ? state.trail : scene->facts.trail_lead + fill;
    return state;
}

rbar_status rbar_priv_scene_print(rbar_context *context, const rbar_scene *scene, json_t **file) {
    memory_pool pool = {.context = context};
    *file = json_pack("{sf}", "radialbar", (double)SCENE_VERSION);
    if (!(*file ? rbar_priv_print_settings(&pool, scene->settings, *file) : LACK_MEMORY(&pool))) {
        json_decref(*file);
        *file = NULL;
    }
    return pool.status;
}

json_t *rbar_priv_scene_report(const rbar_scene *scene) {
    return rbar_priv_report_settings(scene->settings);
}

// ---- Its mask

// A mask holds one rising threshold for each pixel, which not every bar comes down to.
static const char *what_is_lost(const bar_desc *desc) {
    if (desc->range_from > desc->range_to)
        return "a reversed range: what the bar empties, the mask fills";
    if (desc->origin > 0)
        return "an origin: the mask fills from the start of the order";
    if (desc->life_count > 1)
        return "several life bars: the mask fills once, over all of the fill";
    return desc->span < 360 && !abilities_of(desc)->ends_with_span
               ? "a part that never fills: what is beyond the span fills at 1"
               : NULL;
}

// A mask cannot turn or spin, so each bar stays at its rotation.
static bool write_mask(memory_pool *pool, const rbar_image *mask, const rbar_scene *scene,
                       const char **loss) {
    bar_desc *bars = rbar_priv_pool_take(pool, scene->layer_count, sizeof *bars);
    NEED(bars);
    size_t count = 0;
    for (const layer_desc *layer = scene->described; layer; layer = layer->next) {
        if (layer->type != LAYER_ART || layer->art.is_mesh || !isnan(layer->inputs.fill))
            continue;
        bars[count] = layer->art.bar;
        bars[count].box.x += (float)layer->place.x;
        bars[count].box.y += (float)layer->place.y;
        count++;
        *loss = *loss ? *loss : what_is_lost(&layer->art.bar);
    }
    if (count == 0)
        return REFUSE(pool, "mask",
                      "needs a bar that fills, but each layer is a mesh or has its own fill");
    return rbar_priv_pool_check(pool, NULL, rbar_priv_mask_write(pool->context, mask, bars, count));
}

rbar_status rbar_priv_scene_write_mask(rbar_context *context, const rbar_image *mask,
                                       const rbar_scene *scene, const char **loss) {
    memory_pool pool = {.context = context};
    *loss = NULL;
    (void)write_mask(&pool, mask, scene, loss);
    rbar_priv_pool_free(&pool);
    return pool.status;
}
