// Uses every public function, field and constant that release 0.3.0 adds. It runs in a copy of its
// folder.
#include <radialbar.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if RBAR_VERSION_MAJOR == 0 && RBAR_VERSION_MINOR < 3
#error "this needs release 0.3.0"
#endif

#define CHECK(condition) check(condition, #condition, __LINE__)
#define OK(call) CHECK((call) == RBAR_OK)

static rbar_context *context;

static void check(bool holds, const char *condition, int line) {
    if (holds)
        return;
    fprintf(stderr, "client.c:%d: %s\n%s\n", line, condition,
            context ? rbar_context_error(context) : "");
    exit(1);
}

// A long sprite shows as it is, from the left.
static void use_automatic_defaults(void) {
    unsigned char sprite[4] = {200, 40, 90, 255}, row[8][4] = {{0}};
    rbar_bar_desc desc = rbar_bar_defaults(RBAR_KIND_IMAGE, 8, 1);
    CHECK(desc.direction == RBAR_DIRECTION_AUTO && desc.channel == RBAR_CHANNEL_AUTO &&
          desc.filter == RBAR_FILTER_AUTO);
    desc.sprite = (rbar_image){.pixels = sprite, .width = 1, .height = 1};
    const rbar_target target = {.image = {.pixels = row, .width = 8, .height = 1}};
    rbar_bar *bar;
    OK(rbar_bar_create(context, &desc, &bar));
    OK(rbar_bar_draw(context, &target, bar, &(rbar_state){.fill = 0.25}));
    rbar_bar_destroy(bar);
    CHECK(memcmp(row[1], sprite, sizeof sprite) == 0 && row[2][3] == 0);
}

// A bar of eight pixels falls from full to empty in a second.
static void use_a_player(void) {
    unsigned char kept[8][4] = {{0}}, drawn[8][4] = {{0}};
    const rbar_image picture = {.pixels = kept, .width = 8, .height = 1};
    const rbar_target target = {.image = {.pixels = drawn, .width = 8, .height = 1}};
    const rbar_scene_desc desc = {
        .json = "{\"kind\": \"bar\", \"size\": [8, 1], \"track\": \"none\", \"smooth\": 1,"
                " \"values\": {\"health\": \"40/40\"}, \"bind\": \"health\"}"};
    rbar_scene *scene;
    rbar_player *player;
    rbar_changes changes;
    OK(rbar_scene_create(context, &desc, &scene));
    OK(rbar_player_create(context, scene, &player));
    OK(rbar_player_redraw(context, &picture, player, &changes));
    CHECK(changes.count == 1 && changes.rects[0].width == 8 && kept[7][3] == 255);

    CHECK(rbar_player_set(context, player, "mana", 0, 40) == RBAR_INVALID);
    OK(rbar_player_set(context, player, "health", 0, 40));
    CHECK(rbar_player_advance(player, 0.5));
    OK(rbar_player_redraw(context, &picture, player, NULL));
    OK(rbar_player_draw(context, &target, player));
    CHECK(drawn[1][3] == 255 && drawn[2][3] == 0 && memcmp(kept, drawn, sizeof kept) == 0);
    CHECK(!rbar_player_advance(player, 0.5));
    rbar_player_destroy(player);
    rbar_scene_destroy(scene);
}

int main(void) {
    OK(rbar_context_create(NULL, &context));
    use_automatic_defaults();
    use_a_player();
    rbar_context_destroy(context);
    return 0;
}
