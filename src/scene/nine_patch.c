// Each axis is cut into three bands that meet on whole pixels. A pixel reads only its own band, so
// no margin is smeared along the middle, and a margin of unchanged size is copied exactly.
#include "scene/nine_patch.h"

#include "core/image.h"

typedef struct band {
    int first, count; // its texels
    int start;        // its first pixel
    double step;      // texels to a pixel
    int shown;        // texels in all, which are more than `count` if they repeat
} band;

typedef struct patch_axis {
    band bands[3];
} patch_axis;

// The stretch of a band that one pixel averages, in texels from the band's first.
typedef struct window {
    const band *in;
    double from, to;
} window;

static patch_axis cut_axis(int texels, int pixels, int before, int after, double scale,
                           bool repeats) {
    const bool fits = (before + after) * scale <= pixels;
    const double factor = fits ? scale : (double)pixels / (before + after);
    const int head = (int)(before * factor + 0.5);
    const int tail = mini((int)(after * factor + 0.5), pixels - head);
    const int rest = texels - before - after;
    const int room = maxi(pixels - head - tail, 1);
    band middle = {before, rest, head, (double)rest / room, rest};
    if (rest == 0) {
        // Where the margins meet, the texels on both sides of their seam are drawn out together.
        const int sides = (before > 0) + (after > 0);
        middle = (band){maxi(before - 1, 0), sides, head, 0, sides};
    } else if (repeats) {
        middle = (band){before, rest, head, 1 / scale, ceil_to_int(room / scale)};
    }
    return (patch_axis){{
        {0, before, 0, (double)before / maxi(head, 1), before},
        middle,
        {texels - after, after, pixels - tail, (double)after / maxi(tail, 1), after},
    }};
}

// A window one texel wide is linear interpolation, and a wider one the mean over the pixel.
static window window_of(const patch_axis *axis, int pixel, rbar_filter filter) {
    const band *in =
        &axis->bands[pixel >= axis->bands[2].start ? 2 : pixel >= axis->bands[1].start];
    const double centre = in->step > 0 ? (pixel - in->start + 0.5) * in->step : in->count / 2.0;
    if (filter == RBAR_FILTER_NEAREST)
        return (window){in, floor(centre), floor(centre) + 1};
    const double reach = clampd(in->step, 1, in->count) / 2;
    return (window){in, centre - reach, centre + reach};
}

static double weight_of(window seen, int tap) {
    return (mind(seen.to, tap + 1) - maxd(seen.from, tap)) / (seen.to - seen.from);
}

static int texel_of(window seen, int tap) {
    return seen.in->first + clampi(tap, 0, seen.in->shown - 1) % seen.in->count;
}

// Colours count by their alpha. Where all is transparent they count alike, as a mask may keep its
// order there.
static void average(const rbar_image *image, window across, window down, double rgba[4]) {
    double plain[3] = {0}, weighted[3] = {0}, alpha = 0;
    for (int j = floor_to_int(down.from); j < down.to; j++) {
        for (int i = floor_to_int(across.from); i < across.to; i++) {
            const int x = texel_of(across, i), y = texel_of(down, j);
            const double weight = weight_of(across, i) * weight_of(down, j);
            const double cover = weight * read_channel(image, x, y, 3);
            alpha += cover;
            for (int channel = 0; channel < 3; channel++) {
                const int level = read_channel(image, x, y, channel);
                plain[channel] += weight * level;
                weighted[channel] += cover * level;
            }
        }
    }
    for (int channel = 0; channel < 3; channel++)
        rgba[channel] = alpha > 0 ? weighted[channel] / alpha : plain[channel];
    rgba[3] = alpha;
}

static void store(uint8_t *pixel, rbar_format format, const double rgba[4]) {
    for (size_t channel = 0; channel < 4; channel++) {
        const uint16_t deep = (uint16_t)(rgba[channel] + 0.5);
        if (format == RBAR_RGBA16)
            memcpy(pixel + channel * sizeof deep, &deep, sizeof deep);
        else
            pixel[channel] = (uint8_t)(rgba[channel] / 257 + 0.5);
    }
}

void rbar_priv_nine_patch(const rbar_image *to, const rbar_image *from, const nine_patch *patch,
                          double scale, rbar_filter filter) {
    const int *margins = patch->margins;
    const bool repeats = patch->mode == PATCH_TILE;
    const patch_axis columns =
        cut_axis(from->width, to->width, margins[0], margins[2], scale, repeats);
    const patch_axis rows =
        cut_axis(from->height, to->height, margins[1], margins[3], scale, repeats);
    for (int y = 0; y < to->height; y++) {
        const window down = window_of(&rows, y, filter);
        uint8_t *pixel = image_row(to, y);
        for (int x = 0; x < to->width; x++, pixel += pixel_size(to->format)) {
            double rgba[4];
            average(from, window_of(&columns, x, filter), down, rgba);
            store(pixel, to->format, rgba);
        }
    }
}
