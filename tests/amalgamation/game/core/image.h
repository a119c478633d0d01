// A game's own header, with the path of one of the library's.
#error "the amalgamation has included the game's core/image.h"
