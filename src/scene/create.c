// From a scene's text and options to a picture that is ready to draw.
#include "scene/scene.h"

#include "core/context.h"
#include "scene/options/assemble.h"
#include "scene/options/flags.h"

static bool read_options(memory_pool *pool, const char *const *words, settings *flags) {
    static const char *const none[] = {NULL};
    command_line line;
    NEED(rbar_priv_read_command_line(pool, words ? words : none, &line));
    if (line.operand_count > 0)
        return REFUSE(pool, line.operands[0], "is no option; a scene file's text goes in `json`");
    for (option_id id = 0; id < OPTION_COUNT; id++)
        if (is_given(&line.flags, id) && rbar_priv_options[id].group->scope == SCOPE_RUN)
            return REFUSE(pool, line.flags.of[id].source,
                          "is an option of the tool, and no part of a scene");
    *flags = line.flags;
    return true;
}

static bool read_scene(scene_maker *maker, const rbar_scene_desc *desc, scene *described) {
    settings flags;
    return read_options(maker->pool, desc->options, &flags) &&
           rbar_priv_scene_assemble(maker, desc, &flags, described);
}

rbar_status rbar_priv_scene_measure(rbar_context *context, const rbar_scene_desc *desc,
                                    rbar_rect *bounds) {
    memory_pool pool = {context, RBAR_OK, NULL};
    scene_maker maker = {&pool, &pool, desc->load, desc->user, NULL};
    scene described;
    (void)(read_scene(&maker, desc, &described) &&
           rbar_priv_picture_measure(&maker, &described, bounds));
    rbar_priv_pool_free(&pool);
    return pool.status;
}

static bool make_scene(scene_maker *maker, const rbar_scene_desc *desc, rbar_scene *made) {
    NEED(read_scene(maker, desc, &made->described));
    NEED(rbar_priv_picture_prepare(maker, &made->described, &made->prepared));
    return rbar_priv_note_surprises(maker, &made->described, &made->prepared);
}

static void forget_notes(rbar_context *context) {
    context->notes.size = context->notes.count = 0;
}

static rbar_status create(rbar_context *context, const rbar_scene_desc *desc, bool keeps_images,
                          rbar_scene **result) {
    memory_pool pool = {context, RBAR_OK, NULL}, images = pool;
    scene_maker maker = {&pool, keeps_images ? &pool : &images, desc->load, desc->user, NULL};
    forget_notes(context);
    rbar_scene *made = rbar_priv_pool_take(&pool, 1, sizeof *made);
    const bool is_made = made && make_scene(&maker, desc, made);
    rbar_priv_pool_free(&images);
    *result = is_made ? made : NULL;
    if (is_made) {
        made->pool = (memory_pool){.possessions = pool.possessions};
        return RBAR_OK;
    }
    forget_notes(context);
    rbar_priv_pool_free(&pool);
    return pool.status;
}

rbar_status rbar_scene_create(rbar_context *context, const rbar_scene_desc *desc,
                              rbar_scene **made_scene) {
    return create(context, desc, false, made_scene);
}

rbar_status rbar_priv_scene_create_whole(rbar_context *context, const rbar_scene_desc *desc,
                                         rbar_scene **made) {
    return create(context, desc, true, made);
}

void rbar_scene_destroy(rbar_scene *made_scene) {
    if (made_scene)
        rbar_priv_pool_free(&(memory_pool){.possessions = made_scene->pool.possessions});
}

rbar_rect rbar_scene_bounds(const rbar_scene *made_scene) {
    return (rbar_rect){0, 0, made_scene->prepared.width, made_scene->prepared.height};
}

rbar_state rbar_scene_state(const rbar_scene *made_scene) {
    return made_scene->prepared.state;
}

rbar_state rbar_priv_scene_state_at(const rbar_scene *made, double fill) {
    rbar_state state = made->prepared.state;
    state.fill = fill;
    state.trail = trail_at(&made->described.top, fill);
    return state;
}
