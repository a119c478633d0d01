// Blocks of memory that are let go all at once.
//
// A bar owns one, whose blocks are just as large as asked for. A context's is rewound instead of
// freed: the nth block taken after that is the nth from before, so work that repeats stops
// allocating.
#ifndef RBAR_CORE_ARENA_H
#define RBAR_CORE_ARENA_H

#include <stdbool.h>
#include <stddef.h>

#include "radialbar/context.h"

typedef struct arena_block arena_block;

// Start with only `context` set.
typedef struct {
    const rbar_context *context; // whose allocator it takes from; not needed to free it
    arena_block *first, *last_taken;
    bool is_reused; // its blocks get headroom
    size_t least;   // no block is smaller
} memory_arena;

// These give NULL without memory.
void *rbar_priv_take(memory_arena *arena, size_t size);
void *rbar_priv_take_zeros(memory_arena *arena, size_t size);
void *rbar_priv_take_copy(memory_arena *arena, const void *bytes, size_t size);

// Keeps what a block holds, like realloc().
void *rbar_priv_retake(memory_arena *arena, void *block, size_t size);

static inline void arena_rewind(memory_arena *arena) {
    arena->last_taken = NULL;
}

// How many blocks were taken since it was rewound.
size_t rbar_priv_arena_count(const memory_arena *arena);

// Rewinds it, and frees the blocks of more than `most` bytes.
void rbar_priv_arena_trim(memory_arena *arena, size_t most);

void rbar_priv_arena_free(memory_arena arena);

#endif
