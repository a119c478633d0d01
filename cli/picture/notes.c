#include <math.h>
#include <string.h>

#include "options/rules.h"
#include "picture/picture.h"

// What has been said, since layers that share an image should not repeat its note.
typedef struct notebook {
    run_state *run;
    const char **lines;
    size_t count;
} notebook;

static bool note_once(notebook *said, const char *path, const phrase *note) {
    const char *line = run_format(said->run, "%s: %s", path, note->text);
    TRY(line);
    for (size_t i = 0; i < said->count; i++) {
        if (strcmp(said->lines[i], line) == 0)
            return true;
    }
    said->lines[said->count++] = line;
    report_note(NULL, "%s", line);
    return true;
}

static bool note_mask(notebook *said, const settings *values, rbar_mask_info mask) {
    const option_value *of = values->of;
    phrase note = {0};
    if (mask.is_shape && of[OPT_MASK_MODE].choice == RBAR_MASK_AUTO &&
        direction_of(values) != RBAR_DIRECTION_FOLLOW)
        phrase_add(&note, "has no ramp, so it is taken as a shape and filled by --direction %s",
                   options[OPT_DIRECTION].choices[of[OPT_DIRECTION].choice]);
    else if (!mask.is_shape && !of[OPT_NORMALIZE].is_on && mask.high - mask.low < 0.5F)
        phrase_add(&note, "its ramp spans only %.2f to %.2f; --normalize stretches it to 0..1",
                   (double)mask.low, (double)mask.high);
    return !note.text[0] || note_once(said, of[OPT_MASK].image.path, &note);
}

static bool note_proportions(notebook *said, const settings *values, option_id id) {
    rbar_image image;
    TRY(load_image_option(said->run, values, id, &image));
    const double width = values->of[OPT_BOX].numbers[2], height = values->of[OPT_BOX].numbers[3];
    // A box that is only rounded to whole pixels, in either direction, keeps the proportions.
    const double skew = fabs(width * image.height - height * image.width);
    if (skew <= 0.5 * fmax(image.width, image.height))
        return true;
    phrase note = {0};
    phrase_add(&note, "stretching the %s from %dx%d to %gx%g changes its proportions; see --box",
               options[id].name, image.width, image.height, width, height);
    return note_once(said, values->of[id].image.path, &note);
}

static void note_overridden(const scene *described) {
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        bool is_overridden = is_given(&described->top, id) && !described->top.of[id].is_preset &&
                             !picture_uses(described, id);
        for (size_t i = 0; i < described->layer_count; i++) {
            const scene_layer *layer = &described->layers[i];
            is_overridden &= is_own(layer, id) || layer->refusal[id];
        }
        if (is_overridden)
            report_note(described->top.of[id].source,
                        "reaches no layer, as each that could take it has its own");
    }
}

bool picture_print_notes(run_state *run, const scene *described) {
    static const option_id stretched[] = {OPT_SPRITE, OPT_MASK, OPT_EMPTY};
    const size_t most = described->layer_count * (1 + COUNT_OF(stretched));
    notebook said = {.run = run, .lines = run_allocate(run, most, sizeof *said.lines)};
    TRY(said.lines);
    note_overridden(described);
    for (size_t i = 0; i < described->layer_count; i++) {
        const settings *values = &described->layers[i].values;
        if (is_given(values, OPT_MASK))
            TRY(note_mask(&said, values, *described->layers[i].mask));
        for (size_t j = 0; j < COUNT_OF(stretched); j++)
            TRY(!is_given(values, stretched[j]) || note_proportions(&said, values, stretched[j]));
    }
    return true;
}
