#include "core/memory.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// The caller's bytes follow.
typedef struct {
    _Alignas(max_align_t) void (*release)(void *memory, void *user); // NULL for free()
    void *user;
} block_header;

#define LARGEST_BLOCK (SIZE_MAX - sizeof(block_header))

static const rbar_allocator *own_allocator(const rbar_context *context) {
    const rbar_allocator *first_member = (const rbar_allocator *)context;
    return context && first_member->allocate ? first_member : NULL;
}

static void *after_header(block_header *header, const rbar_allocator *own) {
    if (!header)
        return NULL;
    *header = own ? (block_header){own->release, own->user} : (block_header){NULL, NULL};
    return header + 1;
}

void *rbar_priv_allocate(const rbar_context *context, size_t size) {
    const rbar_allocator *own = own_allocator(context);
    if (size > LARGEST_BLOCK)
        return NULL;
    size += sizeof(block_header);
    return after_header(own ? own->allocate(size, own->user) : malloc(size), own);
}

// calloc() can give fresh pages without touching them.
void *rbar_priv_allocate_zeros(const rbar_context *context, size_t count, size_t size) {
    if (size > 0 && count > LARGEST_BLOCK / size)
        return NULL;
    if (!own_allocator(context))
        return after_header(calloc(1, sizeof(block_header) + count * size), NULL);
    void *memory = rbar_priv_allocate(context, count * size);
    return memory ? memset(memory, 0, count * size) : NULL;
}

void *rbar_priv_resize(const rbar_context *context, void *memory, size_t old_size, size_t size) {
    if (memory && !own_allocator(context) && size <= LARGEST_BLOCK)
        return after_header(realloc((block_header *)memory - 1, sizeof(block_header) + size), NULL);
    void *resized = rbar_priv_allocate(context, size);
    if (resized && memory) {
        memcpy(resized, memory, old_size < size ? old_size : size);
        rbar_priv_release(memory);
    }
    return resized;
}

void rbar_priv_release(void *memory) {
    if (!memory)
        return;
    block_header *header = (block_header *)memory - 1;
    if (header->release)
        header->release(header, header->user);
    else
        free(header);
}
