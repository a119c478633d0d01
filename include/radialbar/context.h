// Statuses, and the context that every call works in.
#ifndef RADIALBAR_CONTEXT_H
#define RADIALBAR_CONTEXT_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define RBAR_VERSION "0.3.0"
#define RBAR_VERSION_MAJOR 0
#define RBAR_VERSION_MINOR 3
#define RBAR_VERSION_PATCH 0

// The version of the library that is linked in, as "MAJOR.MINOR.PATCH".
const char *rbar_version(void);

typedef enum rbar_status {
    RBAR_OK,
    RBAR_INVALID,   // an argument or a file makes no sense
    RBAR_LIMIT,     // it makes sense, but is too large
    RBAR_NO_MEMORY, // an allocation failed; nothing has leaked
    RBAR_IO,        // a writer reported failure
} rbar_status;

// A few words for a status. rbar_context_error() has the particulars.
const char *rbar_status_string(rbar_status status);

// Scratch memory, the choice of instruction set, and the latest error. Give each thread its own.
// The scratch memory grows to fit the work and then stays, so drawing the same things again
// allocates nothing.
typedef struct rbar_context rbar_context;

// Give both functions or neither. They are called from whichever threads use the context and
// destroy its objects, and `user` must last until the last of those is destroyed.
typedef struct rbar_allocator {
    void *(*allocate)(size_t size, void *user); // aligned as by malloc(); NULL without memory
    void (*release)(void *memory, void *user);  // never gets NULL
    void *user;
} rbar_allocator;

typedef struct rbar_context_desc {
    const char *isa; // a name from rbar_isa_name(); NULL takes the fastest
    // All that the context and the objects made in it hold comes from here. Zero takes malloc().
    rbar_allocator allocator;
} rbar_context_desc;

// Names the instruction sets that this build can use on this processor, slowest first, and gives
// NULL past the last. Index 0 is always "portable". All of them draw the same pixels.
const char *rbar_isa_name(size_t index);

// `desc` may be NULL. Gives RBAR_INVALID for an instruction set that rbar_isa_name() does not list,
// and for half an allocator.
rbar_status rbar_context_create(const rbar_context_desc *desc, rbar_context **context);

// Like every destroy function here, this accepts NULL.
void rbar_context_destroy(rbar_context *context);

// One line that names the cause of the latest failure in this context, or "" if there was none.
const char *rbar_context_error(const rbar_context *context);

// The notes on the scene that was last created in this context, one line each, and NULL past the
// last. They tell what the scene's author might not expect.
const char *rbar_context_note(const rbar_context *context, size_t index);

// The name of the instruction set in use.
const char *rbar_context_isa(const rbar_context *context);

#ifdef __cplusplus
}
#endif

#endif
