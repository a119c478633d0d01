#include "files/input.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    // Twice the largest image that is allowed, at 16 bits and without compression.
    IMAGE_LIMIT_IN_MIB = 1024,
    FIRST_READ_SIZE = 1 << 16,
};

typedef struct input_file {
    const char *path;
    file_facts facts;
    rbar_image image; // once decoded
    struct input_file *next;
} input_file;

static input_file *find_input(const run_state *run, const file_facts *file) {
    input_file *input = run->inputs;
    while (input && !platform_same_file(&input->facts, file))
        input = input->next;
    return input;
}

const char *input_path_of(const run_state *run, const file_facts *file) {
    const input_file *input = find_input(run, file);
    return input ? input->path : NULL;
}

static void release_input(void *input) {
    rbar_image_destroy(&((input_file *)input)->image);
}

static bool fail_to_read(const char *subject) {
    return FAIL(subject, "cannot read it: %s", strerror(errno));
}

static bool remember(run_state *run, const char *subject, const char *path, input_file **input) {
    file_facts facts;
    if (!platform_examine(path, &facts))
        return fail_to_read(subject);
    if (facts.kind == FILE_FOLDER)
        return FAIL(subject, "is a folder, not a file");
    *input = find_input(run, &facts);
    if (*input)
        return true;
    *input = run_allocate(run, 1, sizeof **input);
    TRY(*input);
    **input = (input_file){.path = path, .facts = facts, .next = run->inputs};
    run->inputs = *input;
    return run_adopt(run, *input, release_input);
}

// Reads until the end or until `most` bytes are in, since a pipe does not tell its size.
static bool read_stream(FILE *stream, size_t expected, size_t most, file_bytes *content) {
    for (size_t room = expected + FIRST_READ_SIZE;; room *= 2) {
        room = room < most ? room : most;
        char *grown = realloc(content->bytes, room);
        TRY(grown);
        content->bytes = grown;
        content->size += fread(grown + content->size, 1, room - content->size, stream);
        if (content->size < room || room == most)
            return !ferror(stream);
    }
}

static bool read_input(const char *subject, const input_file *input, size_t limit_in_mib,
                       file_bytes *content) {
    const size_t limit = limit_in_mib << 20;
    if (input->facts.size <= limit) {
        FILE *stream = platform_open(input->path, "rb");
        if (!stream)
            return fail_to_read(subject);
        const bool is_read = read_stream(stream, (size_t)input->facts.size, limit + 1, content) ||
                             fail_to_read(subject);
        (void)fclose(stream);
        TRY(is_read);
    }
    if (input->facts.size > limit || content->size > limit)
        return FAIL(subject, "is too large; the limit is %zu MiB", limit_in_mib);
    return content->size > 0 || FAIL(subject, "the file is empty");
}

bool input_read(run_state *run, const char *path, size_t limit_in_mib, file_bytes *content) {
    *content = (file_bytes){0};
    input_file *input;
    return remember(run, path, path, &input) && read_input(path, input, limit_in_mib, content);
}

static bool decode(const run_state *run, const char *subject, input_file *input) {
    file_bytes content = {0};
    const bool is_decoded =
        read_input(subject, input, IMAGE_LIMIT_IN_MIB, &content) &&
        run_check(run, subject,
                  rbar_image_decode(run->context, content.bytes, content.size, &input->image));
    free(content.bytes);
    return is_decoded;
}

bool input_load_image(run_state *run, const char *source, const image_name *name,
                      rbar_image *image) {
    const char *subject = source ? run_format(run, "%s: %s", source, name->path) : name->path;
    input_file *input;
    TRY(subject && remember(run, subject, name->path, &input));
    TRY(input->image.pixels || decode(run, subject, input));
    *image = input->image;
    return !name->has_region ||
           run_check(run, subject,
                     rbar_image_crop(run->context, &input->image, name->region, image));
}
