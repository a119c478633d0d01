#include "core/arena.h"

#include <string.h>

#include "core/memory.h"

// The caller's bytes follow.
struct arena_block {
    arena_block *next;
    size_t size;
};

// Makes the block at a link, or a new one there, fit a size.
static arena_block *fit(const memory_arena *arena, arena_block **link, size_t size) {
    arena_block *old = *link;
    if (old && old->size >= size && old->size >= arena->least)
        return old;
    // A square's bounds double as it turns, and most other sizes vary far less.
    const size_t roomy = arena->is_reused ? 2 * size + 256 : size,
                 room = roomy > arena->least ? roomy : arena->least;
    arena_block *next = old ? old->next : NULL,
                *block = rbar_priv_resize(arena->context, old, old ? sizeof *old + old->size : 0,
                                          sizeof *block + room);
    if (!block)
        return NULL;
    *block = (arena_block){next, room};
    return *link = block;
}

void *rbar_priv_take(memory_arena *arena, size_t size) {
    arena_block *block =
        fit(arena, arena->last_taken ? &arena->last_taken->next : &arena->first, size);
    if (!block)
        return NULL;
    arena->last_taken = block;
    return block + 1;
}

void *rbar_priv_take_zeros(memory_arena *arena, size_t size) {
    void *block = rbar_priv_take(arena, size);
    return block ? memset(block, 0, size) : NULL;
}

void *rbar_priv_take_copy(memory_arena *arena, const void *bytes, size_t size) {
    void *block = rbar_priv_take(arena, size);
    return block ? memcpy(block, bytes, size) : NULL;
}

void *rbar_priv_retake(memory_arena *arena, void *block, size_t size) {
    if (!block)
        return rbar_priv_take(arena, size);
    arena_block **link = &arena->first;
    while (*link + 1 != block)
        link = &(*link)->next;
    const bool is_last = *link == arena->last_taken;
    arena_block *fitted = fit(arena, link, size);
    if (!fitted)
        return NULL;
    if (is_last)
        arena->last_taken = fitted;
    return fitted + 1;
}

size_t rbar_priv_arena_count(const memory_arena *arena) {
    size_t count = arena->last_taken != NULL;
    for (const arena_block *block = arena->first; count && block != arena->last_taken;
         block = block->next)
        count++;
    return count;
}

void rbar_priv_arena_trim(memory_arena *arena, size_t most) {
    arena_rewind(arena);
    for (arena_block **link = &arena->first; *link;) {
        arena_block *block = *link;
        if (block->size <= most) {
            link = &block->next;
        } else {
            *link = block->next;
            rbar_priv_release(block);
        }
    }
}

void rbar_priv_arena_free(memory_arena arena) {
    for (arena_block *block = arena.first, *next; block; block = next) {
        next = block->next;
        rbar_priv_release(block);
    }
}
