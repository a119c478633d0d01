// The one table of combinations that make no sense. rules.c applies it.
#ifndef RBAR_SCENE_OPTIONS_RULE_TABLE_H
#define RBAR_SCENE_OPTIONS_RULE_TABLE_H

#include "scene/options/table.h"

// What can be true of a layer, besides which options it has.
typedef enum fact {
    IS_RING = BIT(KIND_RING),
    IS_IMAGE = BIT(KIND_IMAGE),
    IS_BAR = BIT(KIND_BAR),
    IS_PIE = BIT(KIND_PIE),
    IS_WHEEL = BIT(KIND_HUE_WHEEL),
    IS_MESH = BIT(KIND_MESH),
    NOT_ORB = BIT(KIND_COUNT),
    MASK_IS_ORDER = BIT(KIND_COUNT + 1),
    MASK_IS_SHAPE = BIT(KIND_COUNT + 2),
    MASK_IS_AUTO = BIT(KIND_COUNT + 3),
    NOT_ANGULAR = BIT(KIND_COUNT + 4),
    NOT_STRAIGHT = BIT(KIND_COUNT + 5),
    ONE_WAY = BIT(KIND_COUNT + 6),
    TWO_TEXTURES = BIT(KIND_COUNT + 7),
    ONE_COLOR = BIT(KIND_COUNT + 8),
    COLOR_HAS_STOPS = BIT(KIND_COUNT + 9),
    LABEL_LACKS_VALUE = BIT(KIND_COUNT + 10),
    PIVOT_OUTSIDE = BIT(KIND_COUNT + 11),
    TOO_FEW_SIDES = BIT(KIND_COUNT + 12),
    FOLLOWS = BIT(KIND_COUNT + 13),
    NOT_FOLLOWING = BIT(KIND_COUNT + 14),
    IS_DISC = BIT(KIND_COUNT + 15),
    PARTLY_FILLED = BIT(KIND_COUNT + 16),
    SQUEEZED = BIT(KIND_COUNT + 17),
} fact;

// The options in `refused` cannot apply where all the facts hold, one in `with` is in use, and none
// in `without` is. Each list ends in OPTION_COUNT, and the last two may be NULL.
typedef struct rule {
    const option_id *refused;
    const char *reason;
    unsigned facts;
    const option_id *with, *without;
} rule;

// They are tried in order, after each option's own list of kinds.
extern const rule rbar_priv_rules[];
extern const size_t rbar_priv_rule_count;

#endif
