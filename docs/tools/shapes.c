// shapes FOLDER draws the shapes of masks.md: each alone, as shapes/NAME.png, and as silhouette,
// mask and three fills, as pictures/follow_NAME.png. It also draws pictures/fronts.png.
#include "../examples/example.h"

enum {
    SIDE = 160, // of a shape's picture, in pixels
    MARGIN = 12,
    MAX_STROKES = 16,
    MAX_KNOTS = 32,
    DABS_PER_SPAN = 96,
};

// On a grid of 100 by 100.
typedef struct {
    float x, y, radius;
} knot;

// A stroke is a smooth line through knots, each written as "x y radius".
typedef struct {
    const char *name;
    unsigned first_color, last_color;
    const rbar_point *anchor; // in pixels
    const char *strokes[MAX_STROKES];
} shape;

// NOLINTBEGIN(bugprone-suspicious-missing-comma): a long stroke takes several lines
static const shape shapes[] = {
    {"snake",
     0x1f9d55,
     0xc6f04a,
     &(rbar_point){8, 138},
     {"5 86 0.4  20 91 2.4  45 88 4  70 90 5  86 80 5.6  79 66 6  52 66 6  26 66 6  13 53 5.8  "
      "22 40 5.5  46 43 5  62 37 4.5  62 25 4  67 16 4.2",
      "67 16 4.2  74 13.5 6.6  81 13.5 5.2  86 14.5 3", "86 14.5 0.9  93 16 0.8  98 14 0.4",
      "93 16 0.8  97 20 0.4"}},
    {"spiral",
     0x2f6bff,
     0x5ff0e8,
     &(rbar_point){80, 80},
     {"50 51 2  54 47 2.4  59 49 2.7  61 55 3  57 62 3.2  48 65 3.4  39 60 3.6  35 50 3.8  "
      "40 38 4  53 32 4.1  67 37 4.2  75 52 4.3  69 70 4.4  50 79 4.5  30 71 4.6  21 50 4.7  "
      "29 28 4.8  52 17 4.9  78 26 5  90 52 4.6  81 79 3  58 93 0.4"}},
    {"sword",
     0xff7a1a,
     0xfff2b0,
     NULL,
     {"11 89 5", "11 89 2.6  29 71 3", "28 72 4.4  80 20 5.4", "80 20 5.4  94 6 0.2",
      "17 53 1  20 62 2.8  28 72 3.4  38 80 2.8  47 83 1"}},
    {"tail",
     0x8a2be2,
     0xff6fa8,
     &(rbar_point){8, 134},
     {"14 84 10  38 85 9  62 79 7.8  74 63 6.6  65 48 5.5  45 44 4.5  32 35 3.7  35 21 3  "
      "52 16 2.4  74 18 2",
      "74 18 2  79 18.5 5.2  95 21 0.2", "82 18.5 3.6  70 7 0.2", "82 19.5 3.6  67 28 0.2",
      "24 78 4.6  31 66 0.2", "41 79 4.2  47 67 0.2", "57 76 3.6  58 65 0.2"}},
    {"heart",
     0xd81e45,
     0xff9aa8,
     NULL,
     {"50 28 4.5  59 17 4.5  73 13 4.5  86 20 4.5  91 36 4.5  84 55 4.5  68 73 4.5  50 88 4.5",
      "50 28 4.5  41 17 4.5  27 13 4.5  14 20 4.5  9 36 4.5  16 55 4.5  32 73 4.5  50 88 4.5"}},
    {"word",
     0x2aa6ff,
     0xb48cff,
     NULL,
     {"21 36 2.8  14 33 2.8  7 36.5 2.8  7 44 2.8  14 49.5 2.8  21 55 2.8  21 63 2.8  13.5 67 2.8  "
      "5.5 63.5 2.8",
      "37 33.8 2.8  40 33 2.8  43.5 34.2 2.8  47.3 39 2.8  49 50 2.8  47.3 61 2.8  43.5 65.8 2.8  "
      "40 67 2.8  36.5 65.8 2.8  32.7 61 2.8  31 50 2.8  32.7 39 2.8  36.5 34.2 2.8  40 33 2.8",
      "58 33 2.8  58 47 2.8  58.3 58 2.8  61 65 2.8  66 67 2.8  71 65 2.8  73.7 58 2.8  74 47 2.8  "
      "74 33 2.8",
      "83.5 33 2.8  83.5 67 2.8", "83.5 67 2.8  96 67 2.8"}},
    {"icons",
     0xf0304a,
     0xf0304a,
     NULL,
     {"10.5 44 8  17 63 0.6", "23.5 44 8  17 63 0.6", "43.5 44 8  50 63 0.6",
      "56.5 44 8  50 63 0.6", "76.5 44 8  83 63 0.6", "89.5 44 8  83 63 0.6"}},
};
// NOLINTEND(bugprone-suspicious-missing-comma)

// Catmull-Rom, between b and c.
static float spline(float a, float b, float c, float d, float t) {
    return b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

static void dab(const rbar_image *image, knot at) {
    const float scale = SIDE / 100.0f;
    for (int y = 0; y < SIDE; y++) {
        const float dy = (float)y + 0.5f - at.y * scale, reach = at.radius * scale + 0.5f;
        for (int x = 0; x < SIDE && fabsf(dy) < reach; x++) {
            const float dx = (float)x + 0.5f - at.x * scale;
            const uint8_t alpha = (uint8_t)(255 * saturate(reach - sqrtf(dx * dx + dy * dy)));
            uint8_t *pixel = (uint8_t *)image->pixels + y * image->stride + (ptrdiff_t)4 * x;
            pixel[0] = pixel[1] = pixel[2] = 255;
            pixel[3] = alpha > pixel[3] ? alpha : pixel[3];
        }
    }
}

static void draw_stroke(const rbar_image *image, const char *text) {
    knot knots[MAX_KNOTS];
    int count = 0;
    for (char *rest = (char *)text; *rest && count < MAX_KNOTS; count++) {
        knots[count].x = strtof(rest, &rest);
        knots[count].y = strtof(rest, &rest);
        knots[count].radius = strtof(rest, &rest);
    }
    for (int step = 0; step <= (count - 1) * DABS_PER_SPAN; step++) {
        const int n = step / DABS_PER_SPAN, next = n + 1 < count ? n + 1 : n;
        const float t = (float)(step % DABS_PER_SPAN) / DABS_PER_SPAN;
        const knot a = knots[n > 0 ? n - 1 : n], b = knots[n], c = knots[next],
                   d = knots[next + 1 < count ? next + 1 : next];
        dab(image, (knot){spline(a.x, b.x, c.x, d.x, t), spline(a.y, b.y, c.y, d.y, t),
                          spline(a.radius, b.radius, c.radius, d.radius, t)});
    }
}

static void draw_in_column(const canvas *page, int column, rbar_bar_desc desc, double fill) {
    const rbar_target cell = {page->target.image, NULL, MARGIN + column * (SIDE + MARGIN), MARGIN};
    rbar_bar *bar = NULL;
    check(page->context, rbar_bar_create(page->context, &desc, &bar));
    check(page->context, rbar_bar_draw(page->context, &cell, bar, &(rbar_state){.fill = fill}));
    rbar_bar_destroy(bar);
}

static rbar_bar_desc as_it_is(rbar_image image) {
    rbar_bar_desc desc = rbar_bar_defaults(RBAR_KIND_IMAGE, SIDE, SIDE);
    desc.sprite = image;
    desc.filled.color = rgb(0xffffff);
    return desc;
}

static void draw_row(const canvas *page, const shape *figure, rbar_image silhouette) {
    const rbar_stop stops[] = {{0, rgb(figure->first_color)}, {1, rgb(figure->last_color)}};
    rbar_bar_desc desc = rbar_bar_defaults(RBAR_KIND_IMAGE, SIDE, SIDE);
    desc.mask = silhouette;
    desc.direction = RBAR_DIRECTION_FOLLOW;
    desc.anchor = figure->anchor;
    desc.filled = (rbar_paint){.stops = stops, .stop_count = 2};
    desc.track.color = rgb(0x363d4f);

    rbar_image mask;
    check(page->context, rbar_image_create(page->context, SIDE, SIDE, RBAR_RGBA8, &mask));
    check(page->context, rbar_mask_write(page->context, &mask, &desc, 1));
    draw_in_column(page, 0, as_it_is(silhouette), 1);
    draw_in_column(page, 1, as_it_is(mask), 1);
    rbar_image_destroy(&mask);
    for (int quarters = 1; quarters <= 3; quarters++)
        draw_in_column(page, 1 + quarters, desc, quarters / 4.0);
}

static canvas open_row(char *path) {
    return open_canvas(2, (char *[]){NULL, path}, 5 * SIDE + 6 * MARGIN, SIDE + 2 * MARGIN);
}

static void draw_shape(const shape *figure, const char *folder) {
    char row_path[1024], shape_path[1024];
    snprintf(row_path, sizeof row_path, "%s/pictures/follow_%s.png", folder, figure->name);
    snprintf(shape_path, sizeof shape_path, "%s/shapes/%s.png", folder, figure->name);

    canvas alone = {.path = shape_path};
    check(NULL, rbar_context_create(NULL, &alone.context));
    check(alone.context,
          rbar_image_create(alone.context, SIDE, SIDE, RBAR_RGBA8, &alone.target.image));
    for (int n = 0; n < MAX_STROKES && figure->strokes[n]; n++)
        draw_stroke(&alone.target.image, figure->strokes[n]);

    canvas row = open_row(row_path);
    draw_row(&row, figure, alone.target.image);
    save_and_close(&row);
    save_and_close(&alone);
}

static void draw_fronts(const char *folder) {
    char path[1024];
    snprintf(path, sizeof path, "%s/pictures/fronts.png", folder);
    canvas row = open_row(path);
    rbar_bar_desc orb = rbar_bar_defaults(RBAR_KIND_ORB, SIDE, SIDE);
    draw_in_column(&row, 0, orb, 0.25);
    orb.by_area = true;
    draw_in_column(&row, 1, orb, 0.25);

    rbar_bar_desc bar = rbar_bar_defaults(RBAR_KIND_BAR, SIDE, SIDE);
    bar.corner = 16;
    bar.filled.color = rgb(0xff9a2e);
    bar.track.color = rgb(0x363d4f);
    bar.slant = 20;
    draw_in_column(&row, 2, bar, 0.5);
    bar.slant = 0;
    bar.noise = 0.15f;
    draw_in_column(&row, 3, bar, 0.5);
    bar.noise = 0.7f;
    draw_in_column(&row, 4, bar, 0.5);
    save_and_close(&row);
}

int main(int argc, char **argv) {
    if (argc != 2)
        quit("Give one argument: a folder that holds pictures/ and shapes/.");
    for (size_t n = 0; n < sizeof shapes / sizeof *shapes; n++)
        draw_shape(&shapes[n], argv[1]);
    draw_fronts(argv[1]);
    return EXIT_SUCCESS;
}
