# test_frames calls into the tool's own code, which the library has to follow in the link.
$(BUILD)/tests/cli/test_frames: $(CLI_PARTS)
$(BUILD)/tests/cli/test_frames: private TEST_LIBS += $(LIBRARY) $(LIB_LIBS)
$(BUILD)/obj/tests/cli/test_frames.o $(BUILD)/tidy/tests/cli/test_frames.ok: TEST_CFLAGS += -Icli
