// Notes on a mask that is not read as its author may have meant it.
#ifndef RBAR_SCENE_PICTURE_MASK_NOTES_H
#define RBAR_SCENE_PICTURE_MASK_NOTES_H

#include "scene/options/scene.h"

bool rbar_priv_note_mask(scene_maker *maker, const settings *values, rbar_mask_info reading);

#endif
