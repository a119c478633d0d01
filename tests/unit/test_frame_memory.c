// The framebuffer example's frames allocate nothing after the first. The linker's --wrap sends each
// allocation of the example and of the library through the counters here.
#include "support/test.h"

#define main example_main
#include "../docs/examples/framebuffer.c" // NOLINT(bugprone-suspicious-include)
#undef main

static int allocations;

// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses)
#define COUNTED(name, parameters, arguments)                                                       \
    void *__real_##name parameters;                                                                \
    void *__wrap_##name parameters {                                                               \
        allocations++;                                                                             \
        return __real_##name arguments;                                                            \
    }

COUNTED(malloc, (size_t size), (size))
COUNTED(calloc, (size_t count, size_t size), (count, size))
COUNTED(realloc, (void *memory, size_t size), (memory, size))
COUNTED(aligned_alloc, (size_t alignment, size_t size), (alignment, size))
// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses)

TEST(frames_after_the_first_allocate_nothing) {
    for (size_t isa = 0; isa < count_isas(); isa++) {
        rbar_context *context = context_for_isa(isa);
        allocations = 0;
        rbar_bar *wheel = prepare_wheel(context);
        draw_frame(context, wheel, 0);
        EXPECT(allocations > 0, "the counters do not see the library's allocations");

        allocations = 0;
        for (int frame = 1; frame < FRAMES; frame++) {
            draw_frame(context, wheel, frame);
            EXPECT(allocations == 0, "frame %d allocated %d times", frame, allocations);
        }
        rbar_bar_destroy(wheel);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(frames_after_the_first_allocate_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
