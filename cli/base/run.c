#include "base/run.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/platform.h"

typedef struct possession {
    void *thing;
    void (*release)(void *);
    struct possession *older;
} possession;

bool run_adopt(run_state *run, void *thing, void (*release)(void *)) {
    possession *newest = malloc(sizeof *newest);
    if (!newest) {
        release(thing);
        return FAIL(NULL, "out of memory");
    }
    *newest = (possession){thing, release, run->possessions};
    run->possessions = newest;
    return true;
}

void *run_allocate(run_state *run, size_t count, size_t size) {
    void *memory = calloc(count > 0 ? count : 1, size);
    if (!memory) {
        report_error(NULL, "out of memory");
        return NULL;
    }
    return run_adopt(run, memory, free) ? memory : NULL;
}

char *run_format(run_state *run, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = run_allocate(run, size, 1);
    if (text) {
        va_start(arguments, format);
        (void)vsnprintf(text, size, format, arguments);
        va_end(arguments);
    }
    return text;
}

static void release_context(void *context) {
    rbar_context_destroy(context);
}

rbar_context *run_create_context(run_state *run, const char *isa) {
    rbar_context *context;
    const rbar_status status = rbar_context_create(&(rbar_context_desc){.isa = isa}, &context);
    if (status != RBAR_OK) {
        report_error(NULL, "%s", rbar_status_string(status));
        return NULL;
    }
    return run_adopt(run, context, release_context) ? context : NULL;
}

static void release_image(void *image) {
    rbar_image_destroy(image);
}

bool run_create_image(run_state *run, int width, int height, rbar_format format,
                      rbar_image *image) {
    rbar_image *kept = run_allocate(run, 1, sizeof *kept);
    TRY(kept && run_adopt(run, kept, release_image));
    TRY(run_check(run, NULL, rbar_image_create(run->context, width, height, format, kept)));
    platform_will_use(kept->pixels, (size_t)kept->stride * (size_t)height);
    *image = *kept;
    return true;
}

bool run_check(const run_state *run, const char *subject, rbar_status status) {
    return status == RBAR_OK || FAIL(subject, "%s", rbar_context_error(run->context));
}

void run_end(run_state *run) {
    while (run->possessions) {
        possession *newest = run->possessions;
        run->possessions = newest->older;
        newest->release(newest->thing);
        free(newest);
    }
}
