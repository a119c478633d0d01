// Running the tool's own code on a command line, short of writing anything.
#ifndef TESTS_FUZZ_TOOL_H
#define TESTS_FUZZ_TOOL_H

// Plans a sheet, and draws a corner of one frame. `words` ends in NULL. A failure must report one
// error, and a success none. Only files in the working folder can be read.
void try_command_line(char *const *words);

#endif
