#include "scene/files.h"

#include <string.h>

#include "core/context.h"
#include "radialbar/io.h"

enum {
    FONT_LIMIT_IN_MIB = 64
};

typedef struct loaded_file {
    const char *path;
    loaded_bytes content;
    rbar_image image; // once decoded
    struct loaded_file *next;
} loaded_file;

static void release_file(void *file) {
    rbar_image_destroy(&((loaded_file *)file)->image);
    rbar_priv_release(file);
}

// A loader that fails in a call of this library leaves the cause in the context.
static bool ask_loader(const scene_maker *maker, const char *subject, loaded_file *file) {
    rbar_context *context = maker->pool->context;
    if (!maker->load)
        return REFUSE(maker->pool, subject, "cannot read it, as the scene has no loader");
    rbar_priv_set_error(context, "%s", "");
    if (maker->load(file->path, &file->content.bytes, &file->content.size, maker->user))
        return (file->content.bytes && file->content.size > 0) ||
               REFUSE(maker->pool, subject, "the file is empty");
    const char *cause = rbar_context_error(context);
    return REFUSE(maker->pool, subject, "%s", *cause ? cause : "cannot read it");
}

static bool find_file(scene_maker *maker, const char *subject, const char *path,
                      loaded_file **found) {
    for (*found = maker->files; *found; *found = (*found)->next)
        if (strcmp((*found)->path, path) == 0)
            return true;
    loaded_file *file = *found = rbar_priv_allocate(maker->pool->context, sizeof *file);
    if (!file)
        return LACK_MEMORY(maker->pool);
    *file = (loaded_file){path, .next = maker->files};
    if (!rbar_priv_pool_adopt(maker->images, file, release_file))
        return LACK_MEMORY(maker->pool);
    maker->files = file;
    return ask_loader(maker, subject, file);
}

bool rbar_priv_load_font(scene_maker *maker, const char *path, loaded_bytes *font) {
    loaded_file *file;
    NEED(find_file(maker, path, path, &file));
    *font = file->content;
    return font->size <= (size_t)FONT_LIMIT_IN_MIB << 20 ||
           REFUSE_EXCESS(maker->pool, path, "is too large; the limit is %d MiB", FONT_LIMIT_IN_MIB);
}

// Two names can stand for one file, and the loader may then give the same bytes.
static loaded_file *first_with_bytes(loaded_file *file, const void *bytes) {
    loaded_file *first = NULL;
    for (; file; file = file->next)
        first = file->content.bytes == bytes ? file : first;
    return first;
}

bool rbar_priv_load_image(scene_maker *maker, const char *source, const image_name *name,
                          rbar_image *image) {
    memory_pool *pool = maker->pool;
    const char *subject =
        source ? rbar_priv_pool_format(pool, "%s: %s", source, name->path) : name->path;
    loaded_file *file;
    NEED(subject && find_file(maker, subject, name->path, &file));
    const loaded_bytes content = file->content;
    file = first_with_bytes(maker->files, content.bytes);
    NEED(file->image.pixels || rbar_priv_pool_check(pool, subject,
                                                    rbar_image_decode(pool->context, content.bytes,
                                                                      content.size, &file->image)));
    *image = file->image;
    return !name->has_region ||
           rbar_priv_pool_check(pool, subject,
                                rbar_image_crop(pool->context, &file->image, name->region, image));
}
