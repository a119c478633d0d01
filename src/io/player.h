// Plays an APNG or a GIF as a browser does. It holds at most three pictures, however many frames
// there are.
#ifndef RBAR_IO_PLAYER_H
#define RBAR_IO_PLAYER_H

#include "io/stored_frame.h"

typedef struct animation_player {
    animated_file file;
    rbar_image canvas;  // after a step, the frame as it is seen
    stored_frame shown; // without its still
    rbar_image covered; // what lay under it, if that is to be restored
} animation_player;

bool rbar_priv_is_playable(const void *bytes, size_t size);

// The bytes must be playable, and outlast the player. Close it whether or not this succeeds.
rbar_status rbar_priv_player_open(rbar_context *context, const void *bytes, size_t size,
                                  animation_player *player);

// Shows the next frame. Call it at most `file.frame_count` times.
rbar_status rbar_priv_player_step(rbar_context *context, animation_player *player);

void rbar_priv_player_close(animation_player *player);

#endif
