// Room for what reaches beyond a bar. A radius or a box that is left to default gives it up, and a
// picture whose size is left to default grows by it.
#ifndef RBAR_SCENE_OPTIONS_ROOM_H
#define RBAR_SCENE_OPTIONS_ROOM_H

#include "scene/options/scene.h"

bool rbar_priv_find_reach(scene_maker *maker, const settings *values, layer_reach *reach);

// The whole pixels that a box needs around it. `size` is the box's, if the picture can grow, and
// else the picture's.
vec2 rbar_priv_margin_for(const settings *values, layer_reach reach, const double size[2],
                          bool can_grow);

// Sets the scene's margin, and adds it to a size that was not given.
void rbar_priv_make_room(scene *whole, double size[2]);

// Which of the halo, the shadow and the tip reaches furthest, on any layer.
option_id rbar_priv_furthest_look(const scene *whole);

// The largest radius that leaves room for a layer and for all that share its box. Those must be
// known.
double rbar_priv_roomiest_radius(const scene *whole, const settings *values);

#endif
