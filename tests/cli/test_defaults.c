// A scene and a C description start from the same values.
#include <stdio.h>

#include "cli/scenes.h"
#include "scene/scene.h"

// The option table spells these out for the help, so they stand in two places.
TEST(the_options_defaults_are_those_of_a_bar) {
    static const char *const kinds[] = {"ring", "image", "bar", "orb", "pie", "hue-wheel"};
    for (rbar_kind kind = 0; kind <= RBAR_KIND_HUE_WHEEL; kind++) {
        char options[64];
        snprintf(options, sizeof options, "--kind %s --size 64", kinds[kind]);
        rbar_scene *loaded = create_scene(NULL, options);
        const rbar_bar_desc made = loaded->prepared.layers->desc,
                            usual = rbar_bar_defaults(kind, 64, 64);
        rbar_scene_destroy(loaded);
#define SAME(field) EXPECT(made.field == usual.field, "%s: " #field " differs", kinds[kind]);
        // clang-format off
        SAME(direction) SAME(start) SAME(span) SAME(slant) SAME(noise) SAME(seed) SAME(feather)
        SAME(no_aa) SAME(filter) SAME(range_from) SAME(range_to) SAME(snap) SAME(round) SAME(rotate)
        SAME(opacity) SAME(strip) SAME(caps) SAME(corner) SAME(no_pips) SAME(wave) SAME(gloss)
        SAME(glow) SAME(mask_mode) SAME(channel) SAME(angles) SAME(bounds) SAME(method) SAME(sides)
        SAME(radius) SAME(thickness) SAME(border) SAME(mark_width)
        // clang-format on
#undef SAME
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_options_defaults_are_those_of_a_bar),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
