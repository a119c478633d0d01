#include "scene/options/rule_table.h"

#define THESE(...) ((const option_id[]){__VA_ARGS__, OPTION_COUNT})
#define WITH(...) .with = THESE(__VA_ARGS__)
#define WITHOUT(...) .without = THESE(__VA_ARGS__)

#define TRANSFORMS OPT_FLIP, OPT_ROTATE, OPT_TURN, OPT_SPIN
#define ALONG_THE_STROKE OPT_CAPS, OPT_SEGMENTS, OPT_MARKS, OPT_PHASES
#define REMAPPINGS OPT_NOISE, OPT_BY_AREA
#define NEEDS_ANGULAR "needs --direction cw, ccw or split"
#define NEEDS_STRAIGHT "needs --direction right, left, up, down, split-x or split-y"

// clang-format off
const rule rbar_priv_rules[] = {
    // Masks
    {THESE(OPT_DIRECTION, OPT_START, OPT_SPAN, OPT_ANGLES, OPT_BOUNDS, OPT_METHOD, OPT_SLANT, OPT_ANCHOR),
     "cannot apply, as the mask's ramp gives the order; --invert reverses that, and "
     "--mask-mode shape takes only the mask's shape", .facts = MASK_IS_ORDER},
    {THESE(OPT_CENTER),
     "cannot apply, as the mask's ramp gives the order, and nothing rotates or flips the image",
     MASK_IS_ORDER, WITHOUT(TRANSFORMS)},
    {THESE(OPT_INVERT, OPT_NORMALIZE),
     "cannot apply, as the mask has no ramp and is taken as a shape; --direction steers its fill, "
     "and --mask-mode order reads it as a ramp", .facts = MASK_IS_SHAPE | MASK_IS_AUTO},
    {THESE(OPT_INVERT, OPT_NORMALIZE),
     "cannot go with --direction follow, which reads no ramp; --anchor chooses where it starts", .facts = FOLLOWS},
    {THESE(OPT_INVERT, OPT_NORMALIZE),
     "cannot go with --mask-mode shape, which reads no ramp", .facts = MASK_IS_SHAPE},

    // Directions
    {THESE(OPT_DIRECTION), "must be cw, ccw or split for a pie", .facts = IS_PIE | NOT_ANGULAR},
    {THESE(OPT_DIRECTION), "must be cw, ccw or split for a hue wheel", .facts = IS_WHEEL | NOT_ANGULAR},
    {THESE(OPT_DIRECTION), "follow needs the shape of a --mask or a --sprite", FOLLOWS, WITHOUT(OPT_MASK, OPT_SPRITE)},
    {THESE(OPT_ANCHOR), "needs --direction follow", .facts = NOT_FOLLOWING},
    {THESE(OPT_START), NEEDS_ANGULAR ", or follow", .facts = NOT_ANGULAR | NOT_FOLLOWING},
    {THESE(OPT_SPAN, OPT_ANGLES, OPT_SIDES), NEEDS_ANGULAR, .facts = NOT_ANGULAR},
    {THESE(OPT_METHOD), "slice " NEEDS_ANGULAR, .facts = NOT_ANGULAR},
    {THESE(ALONG_THE_STROKE), "on a ring, it " NEEDS_ANGULAR, .facts = IS_RING | NOT_ANGULAR},
    {THESE(ALONG_THE_STROKE), "on a bar, it " NEEDS_STRAIGHT, .facts = IS_BAR | NOT_STRAIGHT},
    {THESE(OPT_WAVE, OPT_SLANT), NEEDS_STRAIGHT, .facts = NOT_STRAIGHT},

    // Pivots
    {THESE(OPT_CENTER), "cannot apply, as an image that fills right, left, up or down has no pivot "
     "until it is rotated or flipped", IS_IMAGE | ONE_WAY, WITHOUT(TRANSFORMS)},
    {THESE(OPT_CENTER), "cannot apply, as a bar that fills right, left, up or down has no pivot "
     "until it is rotated or flipped", IS_BAR | ONE_WAY, WITHOUT(TRANSFORMS)},
    {THESE(OPT_CENTER, OPT_BOUNDS), "cannot apply, as a followed shape has no pivot until it is rotated or flipped",
     FOLLOWS, WITHOUT(TRANSFORMS)},
    {THESE(OPT_CENTER), "on a mesh, it needs --rotate, --turn, --spin or --flip", IS_MESH, WITHOUT(TRANSFORMS)},
    {THESE(OPT_METHOD), "slice needs --center inside the box", .facts = PIVOT_OUTSIDE},

    // Clashes. Each stands both ways, so that a layer's own value can displace an inherited one.
    {THESE(OPT_CAPS), "round caps cannot go with --feather", WITH(OPT_FEATHER)},
    {THESE(OPT_FEATHER), "cannot go with --caps round", WITH(OPT_CAPS)},
    {THESE(OPT_CAPS), "round caps cannot go with --corner, as both round the ends", WITH(OPT_CORNER)},
    {THESE(OPT_CORNER), "cannot go with --caps round, as both round the ends", WITH(OPT_CAPS)},
    {THESE(OPT_SLANT, REMAPPINGS), "cannot go with --caps round", WITH(OPT_CAPS)},
    {THESE(OPT_CAPS), "round caps cannot go with --slant, --noise or --by-area", WITH(OPT_SLANT, REMAPPINGS)},
    {THESE(OPT_CAPS, OPT_SEGMENTS, REMAPPINGS), "cannot go with --sides, which builds a plain strip", WITH(OPT_SIDES)},
    {THESE(OPT_SIDES), "cannot go with --caps round, --segments, --noise or --by-area", WITH(OPT_CAPS, OPT_SEGMENTS, REMAPPINGS)},
    {THESE(REMAPPINGS), "cannot go with --method slice, which cuts a plain fan", WITH(OPT_METHOD)},
    {THESE(OPT_METHOD), "slice cannot go with --noise or --by-area", WITH(REMAPPINGS)},
    {THESE(OPT_STRIP), "squeeze cannot go with --feather, which has no edge to squeeze up to", SQUEEZED, WITH(OPT_FEATHER)},
    {THESE(OPT_FEATHER), "cannot go with --strip squeeze", .facts = SQUEEZED},
    {THESE(OPT_TEXTURE), "cannot go with --plain, which leaves textures out", WITH(OPT_PLAIN)},
    {THESE(OPT_PLAIN), "cannot go with --texture", WITH(OPT_TEXTURE)},
    {THESE(OPT_TRACK), "cannot go with --empty, which takes the track's place", WITH(OPT_EMPTY)},
    {THESE(OPT_BORDER), "cannot go with --empty, which has an outline of its own", WITH(OPT_EMPTY)},

    // Values that only some layers can take
    {THESE(OPT_TEXTURE), "only an orb takes two textures", .facts = TWO_TEXTURES | NOT_ORB},
    {THESE(OPT_COLOR), "a pie's slices take the colours in turn, so they can have no @ stops", .facts = IS_PIE | COLOR_HAS_STOPS},
    {THESE(OPT_CAPS), "round caps need a ring, and --thickness makes it a disc", IS_RING | IS_DISC, WITHOUT(OPT_SEGMENTS)},
    {THESE(OPT_SIDES), "is too few; each side must cover less than 180 degrees", .facts = TOO_FEW_SIDES},

    // Needs. These come last, since the rules above may have taken back what is needed.
    {THESE(OPT_MASK_MODE, OPT_CHANNEL, OPT_INVERT, OPT_NORMALIZE), "needs --mask", WITHOUT(OPT_MASK)},
    {THESE(OPT_WRAP), "needs --texture", WITHOUT(OPT_TEXTURE)},
    {THESE(OPT_FILTER), "needs an image to sample", WITHOUT(OPT_SPRITE, OPT_EMPTY, OPT_MASK, OPT_TEXTURE)},
    {THESE(OPT_SEED), "needs --noise", WITHOUT(OPT_NOISE)},
    {THESE(OPT_ROUND), "needs --snap", WITHOUT(OPT_SNAP)},
    {THESE(OPT_TRAIL_COLOR), "needs --trail", WITHOUT(OPT_TRAIL)},
    {THESE(OPT_BORDER_COLOR), "needs --border", NOT_ORB, WITHOUT(OPT_BORDER)},
    {THESE(OPT_COLOR_BY_FILL), "needs a gradient, such as --color red,gold,lime", .facts = ONE_COLOR},
    {THESE(OPT_STRIP), "needs --sides", WITHOUT(OPT_SIDES)},
    {THESE(OPT_GAP), "needs --segments", WITHOUT(OPT_SEGMENTS)},
    {THESE(OPT_MARK_COLOR, OPT_MARK_WIDTH, OPT_MARK_LENGTH), "needs --marks or --phases", WITHOUT(OPT_MARKS, OPT_PHASES)},
    {THESE(OPT_PIPS), "needs --phases", WITHOUT(OPT_PHASES)},
    {THESE(OPT_FONT, OPT_LABEL_SIZE, OPT_LABEL_COLOR, OPT_LABEL_AT), "needs --label", WITHOUT(OPT_LABEL)},
    {THESE(OPT_MAX), "needs a --label that holds {value}", .facts = LABEL_LACKS_VALUE},
    {THESE(OPT_FILL), "cannot apply to kind mesh, unless it has --turn or a label", IS_MESH | PARTLY_FILLED, WITHOUT(OPT_TURN, OPT_LABEL)},
};
// clang-format on

const size_t rbar_priv_rule_count = COUNT_OF(rbar_priv_rules);
