// Memory from a context's allocator. Each block remembers how it is released, so an object needs
// no context to be destroyed, and may outlive the one that made it.
#ifndef RBAR_CORE_MEMORY_H
#define RBAR_CORE_MEMORY_H

#include "radialbar/context.h"

// These give NULL without memory. Without a context, they take the C library's allocator.
void *rbar_priv_allocate(const rbar_context *context, size_t size);
void *rbar_priv_allocate_zeros(const rbar_context *context, size_t count, size_t size);

// Like realloc(), for a block of `old_size` bytes from the same allocator, or NULL.
void *rbar_priv_resize(const rbar_context *context, void *memory, size_t old_size, size_t size);

// Takes NULL too.
void rbar_priv_release(void *memory);

#endif
