#include "released/tool/generate.h"

#include "released/tool/values.h"
#include "support/random.h"

enum {
    RING = 1,
    IMAGE = 2,
    BAR = 4,
    ORB = 8,
    PIE = 16,
    WHEEL = 32,
    MESH = 64,
    PRESET = 128,
    STROKES = RING | BAR,
    CIRCLES = RING | PIE | WHEEL,
    SHADED = STROKES | IMAGE | ORB,
    BARS = SHADED | CIRCLES,
    ALL = BARS | MESH | PRESET,
};

typedef struct {
    const char *name;
    unsigned kinds;
    int percent; // how often it is given
    const char *pattern;
    const char *needs; // an option further up
} recipe;

#define ANGULAR "cw|ccw|split"
#define STRAIGHT "right|left|up|down|split-x|split-y"

// clang-format off
static const recipe layer_recipes[] = {
    {"preset", PRESET, 100, "stamina-wheel|segmented-shield|cooldown|activity-rings|health-orb|mana-orb|"
                            "boss-ring|speedometer|bipolar-knob|spinner|health-bar", NULL},
    {"mask", IMAGE, 70, "<ramp>|<ramp>|<shape>", NULL},
    {"sprite", IMAGE, 50, "<image>", NULL},
    {"empty", IMAGE, 20, "<image>", NULL},
    {"mask-mode", IMAGE, 20, "auto|order|shape", "mask"},
    {"channel", IMAGE, 15, "r|g|b|a", "mask"},
    {"invert", IMAGE, 20, "", "mask"},
    {"normalize", IMAGE, 25, "", "mask"},
    {"direction", IMAGE, 60, ANGULAR "|" STRAIGHT "|outward|inward|follow|follow|follow|follow", NULL},
    {"direction", CIRCLES, 40, ANGULAR, NULL},
    {"direction", BAR | ORB, 50, STRAIGHT, NULL},
    {"direction", STROKES | ORB, 25, ANGULAR "|" STRAIGHT "|outward|inward", NULL},
    {"anchor", IMAGE, 30, "<point>", "direction"},
    {"angles", IMAGE, 20, "box|true", NULL},
    {"bounds", IMAGE, 20, "image|visible", NULL},
    {"method", IMAGE, 20, "slice", NULL},
    {"start", BARS, 35, "<angle>", NULL},
    {"span", BARS, 30, "<1~360>|<180~360>|90|180|270", NULL},
    {"by-area", SHADED, 15, "", NULL},
    {"slant", BAR | IMAGE | ORB, 15, "<-80~80>|45", NULL},
    {"noise", SHADED, 10, "<0~1>|<0~0.2>", NULL},
    {"seed", SHADED, 50, "<0:99999>", "noise"},
    {"feather", BARS, 15, "<0~1>|<0~0.1>", NULL},
    {"no-aa", ALL, 12, "", NULL},
    {"wireframe", ALL, 4, "", NULL},
    {"fill", ALL, 90, "<share>", NULL},
    {"trail", BARS | PRESET, 25, "<share>|+<0~0.3>", NULL},
    {"trail-color", BARS, 50, "<color>", "trail"},
    {"range", BARS, 10, "<0~0.4>,<0.6~1>|<0.6~1>,<0~0.4>", NULL},
    {"snap", BARS, 8, "<1:12>", NULL},
    {"round", BARS, 60, "nearest|up|down", "snap"},
    {"intro", BARS, 6, "<share>", NULL},
    {"time", ORB | PRESET, 60, "<0~1>", NULL},
    {"box", BARS, 30, "<-0.2~0.3*>,<-0.2~0.3*>,<0.3~1*>,<0.3~1*>|<0:6>,<0:6>,<4:40>,<4:40>", NULL},
    {"flip", ALL, 12, "x|y|xy", NULL},
    {"rotate", ALL, 25, "<angle>", NULL},
    {"turn", ALL, 15, "<angle>", NULL},
    {"spin", ALL, 10, "<angle>", NULL},
    {"time", ALL, 90, "<0~1>", "spin"},
    {"center", BARS | MESH, 15, "<point>", NULL},
    {"color", (BARS & ~WHEEL) | PRESET, 65, "<paint>", NULL},
    {"color-by-fill", SHADED, 20, "", "color"},
    {"track", BARS, 45, "<paint>", NULL},
    {"texture", STROKES | ORB | MESH, 25, "<image>", NULL},
    {"filter", STROKES | ORB | MESH, 40, "linear|nearest", "texture"},
    {"filter", IMAGE, 25, "linear|nearest", NULL},
    {"border", BARS, 25, "<0~0.1*>|<0:3>", NULL},
    {"border-color", BARS, 60, "<color>", "border"},
    {"opacity", ALL, 25, "<0~1>|<0~1>|0.5|0.99", NULL},
    {"radius", CIRCLES | ORB, 35, "<0.1~0.7*>|<30:100>%", NULL},
    {"thickness", CIRCLES, 50, "<0.01~0.3*>|<1:100>%|100%|<0.1~2>", NULL},
    {"sides", CIRCLES, 20, "<3:12>|<3:90>", NULL},
    {"strip", RING, 50, "cut|squeeze", "sides"},
    {"slices", PIE, 85, "<1:9>,<0~5>|<1:9>,<0:9>,<0~9>,<0~1>,<1:9>", NULL},
    {"caps", STROKES, 25, "round", NULL},
    {"corner", BAR, 35, "<0~0.4*>|<1:6>", NULL},
    {"segments", STROKES, 25, "<1:12>", NULL},
    {"gap", STROKES, 60, "<0~0.08*>|<0:3>", "segments"},
    {"marks", STROKES, 15, "<0~1>|0,0.25,<0.3~0.9>,1", NULL},
    {"mark-color", STROKES, 50, "<color>", "marks"},
    {"mark-width", STROKES, 50, "<0.2~5>", "marks"},
    {"mark-length", STROKES, 50, "<0.02~0.4*>", "marks"},
    {"phases", STROKES, 10, "<1:9>,<1:9>|<1:9>,<1:9>:<1:9>:<1:9>,<1:9>", NULL},
    {"no-pips", STROKES, 30, "", "phases"},
    {"gloss", ORB, 35, "<share>", NULL},
    {"light", ORB, 35, "<-1~1>,<-1~1>,<-0.2~1>", NULL},
    {"glow", ORB, 35, "<share>", NULL},
    {"wave", ORB, 35, "<0~0.1*>", NULL},
    {"plain", ORB, 25, "", NULL},
    {"vertices", MESH, 100, "[<vertex>,<vertex>,<vertex>,<vertex>,<vertex>]", NULL},
    {"triangles", MESH, 100, "[[0,1,2]]|[[0,1,2],[0,2,3],[0,3,4]]|[[0,1,2],[2,3,4],[<0:4>,1,3]]", NULL},
    {"wrap", MESH, 60, "clamp|repeat", "texture"},
    {"label", ALL, 8, "{percent}%|{value}/50|12:34", NULL},
    {"max", ALL, 50, "<1:999>", "label"},
    {"font", ALL, 30, "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "label"},
    {"label-size", ALL, 50, "<0.1~0.5*>", "label"},
    {"label-color", ALL, 50, "<color>", "label"},
    {"label-at", ALL, 50, "<point>", "label"},
};

static const recipe picture_recipes[] = {
    {"scale", ALL, 8, "2|0.5|<0.5~2>", NULL},
    {"background", ALL, 25, "<color>", NULL},
    {"under", ALL, 6, "<image>", NULL},
    {"over", ALL, 6, "<image>", NULL},
    {"alpha-mode", ALL, 25, "bleed|clear|premultiply", NULL},
};

// What a scene's layers inherit.
static const recipe shared_recipes[] = {
    {"fill", ALL, 50, "<share>", NULL},
    {"color", ALL, 20, "<paint>", NULL},
    {"opacity", ALL, 10, "<0~1>", NULL},
    {"turn", ALL, 10, "<angle>", NULL},
    {"label", ALL, 10, "{percent}", NULL},
};

static const recipe run_recipes[] = {
    {"isa", ALL, 35, "portable|portable|avx2", NULL},
    {"threads", ALL, 15, "<1:3>", NULL},
    {"compress", ALL, 10, "default|fast|small", NULL},
};

static const recipe sheet_recipes[] = {
    {"frames", ALL, 100, "<2:6>", NULL},
    {"from", ALL, 30, "<share>", NULL},
    {"to", ALL, 30, "<share>", NULL},
    {"time-frames", ALL, 25, "<2:3>", NULL},
    {"layout", ALL, 30, "grid|row|column", NULL},
    {"columns", ALL, 20, "<1:4>", NULL},
    {"padding", ALL, 25, "<0:3>", NULL},
    {"extrude", ALL, 25, "<0:2>", NULL},
    {"pot", ALL, 15, "", NULL},
    {"max-size", ALL, 15, "4096", NULL},
    {"export", ALL, 60, "json,phaser,godot,lua,css,libgdx", NULL},
};

static const recipe mask_recipes[] = {
    {"depth", ALL, 60, "8|16", NULL},
};

// Each as often as it should come up. Meshes come last, since only a scene file can hold one.
static const struct {
    const char *name;
    unsigned bit;
} kinds[] = {
    {"ring", RING}, {"ring", RING}, {"ring", RING}, {"ring", RING}, {"image", IMAGE}, {"image", IMAGE},
    {"image", IMAGE}, {"image", IMAGE}, {"image", IMAGE}, {"bar", BAR}, {"bar", BAR}, {"bar", BAR},
    {"orb", ORB}, {"orb", ORB}, {"pie", PIE}, {"hue-wheel", WHEEL}, {"mesh", MESH}, {"mesh", MESH},
};
// clang-format on

typedef struct {
    tool_case *one;
    int side; // of the picture
} builder;

static void add(const builder *to, int place, const char *name, const char *pattern) {
    setting *added = &to->one->settings[to->one->count++];
    added->place = place;
    added->name = name;
    random_value(pattern, to->side, added->value);
}

// Plain bars take short cuts that any look would hide, so some cases take few of their options.
static void add_some(const builder *to, int place, unsigned kind, const recipe *rows,
                     size_t count) {
    const bool is_plain = one_in(4);
    for (const recipe *row = rows; row < rows + count; row++) {
        const int percent = is_plain && row->percent < 50 ? row->percent / 4 : row->percent;
        if ((row->kinds & kind) && random_int(1, 100) <= percent &&
            (!row->needs || case_find(to->one, place, row->needs)) &&
            !case_find(to->one, place, row->name))
            add(to, place, row->name, row->pattern);
    }
}

#define ADD_SOME(to, place, kind, rows) add_some(to, place, kind, rows, COUNT_OF(rows))

static void add_layer(const builder *to, int place) {
    const int chosen = random_int(0, (int)COUNT_OF(kinds) - (place == AS_FLAG ? 3 : 1));
    add(to, place, "kind", kinds[chosen].name);
    ADD_SOME(to, place, kinds[chosen].bit, layer_recipes);
    if (place == AS_FLAG && kinds[chosen].bit == ORB && case_find(to->one, place, "texture") &&
        one_in(2))
        add(to, place, "texture", "<image>");
}

static void add_picture(const builder *to, int place) {
    char size[64];
    if (one_in(3))
        snprintf(size, sizeof size, "%dx<%d:%d>", to->side, to->side / 6 + 1, to->side * 3 / 2);
    else
        snprintf(size, sizeof size, "%d", to->side);
    // Left out, the size is an image's own, which is then not resampled.
    if (!case_find(to->one, place, "mask") || one_in(2))
        add(to, place, "size", size);
    ADD_SOME(to, place, ALL, picture_recipes);
}

static void add_scene(const builder *to, int number) {
    snprintf(to->one->scene, sizeof to->one->scene, "scene-%d.json", number);
    to->one->layer_count = random_int(0, 3);
    for (int layer = 1; layer <= to->one->layer_count; layer++)
        add_layer(to, layer);
    if (to->one->layer_count)
        ADD_SOME(to, one_in(2) ? AT_TOP : AS_FLAG, ALL, shared_recipes);
    else
        add_layer(to, AT_TOP);
    add_picture(to, AT_TOP);
}

static void add_command(const builder *to) {
    const int chosen = random_int(0, 9);
    to->one->command = chosen == 0 ? "mask" : chosen == 1 ? "sheet" : "render";
    if (chosen == 0)
        ADD_SOME(to, AS_FLAG, ALL, mask_recipes);
    if (chosen == 1)
        ADD_SOME(to, AS_FLAG, ALL, sheet_recipes);
    const setting *fill = case_find(to->one, AS_FLAG, "fill");
    if (chosen <= 1 && fill)
        case_remove(to->one, fill);
    ADD_SOME(to, AS_FLAG, ALL, run_recipes);
}

void random_case(int number, tool_case *one) {
    one->count = 0;
    one->layer_count = 0;
    *one->scene = '\0';
    // A few are wider than a batch of the pipeline, and large enough for threads to share.
    const builder to = {one, one_in(25) ? random_int(130, 400) : random_int(5, 90)};
    if (one_in(4)) {
        add_scene(&to, number);
    } else {
        if (one_in(12))
            ADD_SOME(&to, AS_FLAG, PRESET, layer_recipes);
        else
            add_layer(&to, AS_FLAG);
        add_picture(&to, AS_FLAG);
    }
    add_command(&to);
}
