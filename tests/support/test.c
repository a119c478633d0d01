#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

#include "support/random.h"

#include "core/context.h"

enum {
    NO_CASE = -1,
    MAX_ISAS = 8,
};

typedef struct possession {
    struct possession *next;
    void *memory;
    rbar_texture *texture;
    rbar_bar *bar;
} possession;

static long current_case = NO_CASE;
static possession *possessions;

void fail_at(const char *file, int line, const char *format, ...) {
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    print_error("%s:%d: %s\n", file, line, message);
    if (current_case != NO_CASE)
        print_error("To replay this case, set CASE=%ld in the environment.\n", current_case);
    current_case = NO_CASE;
    _fail(file, line);
    abort();
}

static possession *new_possession(void) {
    possession *fresh = calloc(1, sizeof *fresh);
    EXPECT(fresh, "out of memory");
    fresh->next = possessions;
    possessions = fresh;
    return fresh;
}

static void free_possessions(void) {
    while (possessions) {
        possession *first = possessions;
        possessions = first->next;
        free(first->memory);
        rbar_texture_destroy(first->texture);
        rbar_bar_destroy(first->bar);
        free(first);
    }
}

void *case_memory(size_t size) {
    possession *owner = new_possession();
    owner->memory = calloc(1, size);
    EXPECT(owner->memory, "out of memory");
    return owner->memory;
}

rbar_texture *case_texture(rbar_texture_desc desc) {
    possession *owner = new_possession();
    EXPECT_OK(rbar_texture_create(test_context(), &desc, &owner->texture));
    return owner->texture;
}

rbar_bar *case_bar(const rbar_bar_desc *desc) {
    possession *owner = new_possession();
    EXPECT_OK(rbar_bar_create(test_context(), desc, &owner->bar));
    return owner->bar;
}

static double setting(const char *name, double otherwise) {
    const char *text = getenv(name);
    return text ? strtod(text, NULL) : otherwise;
}

void begin_cases(void) {
    current_case = NO_CASE;
}

bool next_case(int count) {
    free_possessions();
    const long only = (long)setting("CASE", NO_CASE);
    if (only != NO_CASE)
        current_case = current_case == NO_CASE ? only : NO_CASE;
    else if ((double)++current_case >= count * setting("MORE", 1))
        current_case = NO_CASE;
    seed_random((uint64_t)current_case);
    return current_case != NO_CASE;
}

size_t count_isas(void) {
    size_t count = 1;
    while (count < MAX_ISAS && rbar_isa_name(count))
        count++;
    return count;
}

rbar_context *plain_context(void) {
    static rbar_context *context;
    const rbar_context_desc desc = {.isa = "portable"};
    if (!context)
        EXPECT(rbar_context_create(&desc, &context) == RBAR_OK, "no plain context");
    context->plain_path = true;
    return context;
}

rbar_context *context_for_isa(size_t index) {
    static rbar_context *contexts[MAX_ISAS];
    const rbar_context_desc desc = {.isa = rbar_isa_name(index)};
    if (!contexts[index])
        EXPECT(rbar_context_create(&desc, &contexts[index]) == RBAR_OK, "no %s context", desc.isa);
    return contexts[index];
}

rbar_context *test_context(void) {
    return context_for_isa((size_t)current_case % count_isas());
}
