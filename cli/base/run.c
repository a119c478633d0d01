#include "base/run.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/platform.h"

bool run_adopt(run_state *run, void *thing, void (*release)(void *)) {
    return rbar_priv_pool_adopt(&run->pool, thing, release) || FAIL(NULL, "out of memory");
}

void *run_allocate(run_state *run, size_t count, size_t size) {
    void *memory = rbar_priv_pool_take(&run->pool, count, size);
    if (!memory)
        report_error(NULL, "out of memory");
    return memory;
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

bool run_begin(run_state *run, const char *isa) {
    run->context = run->pool.context = run_create_context(run, isa);
    return run->context != NULL;
}

static void release_image(void *image) {
    rbar_image_destroy(image);
}

bool run_create_image(run_state *run, int width, int height, rbar_format format,
                      rbar_image *image) {
    rbar_image *kept = run_allocate(run, 1, sizeof *kept);
    NEED(kept && run_adopt(run, kept, release_image));
    NEED(run_check(run, NULL, rbar_image_create(run->context, width, height, format, kept)));
    platform_will_use(kept->pixels, (size_t)kept->stride * (size_t)height);
    *image = *kept;
    return true;
}

bool run_check(const run_state *run, const char *subject, rbar_status status) {
    return status == RBAR_OK || FAIL(subject, "%s", rbar_context_error(run->context));
}

bool run_report(const run_state *run, bool success) {
    return success || FAIL(NULL, "%s", rbar_context_error(run->context));
}

typedef struct waiting_note {
    const char *line;
    struct waiting_note *next;
} waiting_note;

bool run_note(run_state *run, const char *subject, const char *format, ...) {
    char message[8192];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    const char *line =
        run_format(run, "%s%s%s", subject ? subject : "", subject ? ": " : "", message);
    NEED(line);
    waiting_note **end = &run->notes;
    for (; *end; end = &(*end)->next)
        if (strcmp((*end)->line, line) == 0)
            return true;
    *end = run_allocate(run, 1, sizeof **end);
    NEED(*end);
    (*end)->line = line;
    return true;
}

void run_print_notes(run_state *run) {
    for (; run->notes; run->notes = run->notes->next)
        report_note(NULL, "%s", run->notes->line);
}

void run_end(run_state *run) {
    rbar_priv_pool_free(&run->pool);
}
