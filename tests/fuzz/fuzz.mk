# libFuzzer targets, one for each fuzz_*.c. They are built apart, with clang and the sanitizers, and
# run in a folder under that build, which keeps their corpora and any input that fails.

PACKAGES_FOR_fuzz := clang libclang-rt-dev

SECONDS ?= 60
FUZZ ?= $(patsubst tests/fuzz/fuzz_%.c,%,$(sort $(wildcard tests/fuzz/fuzz_*.c)))
FUZZ_BUILD := $(BUILD)/fuzz
FUZZ_CFLAGS := -O1 -g -fno-omit-frame-pointer -fno-sanitize-recover=all \
	-fsanitize=fuzzer-no-link,address,undefined,float-cast-overflow
FUZZ_PROGRAMS := $(FUZZ:%=$(BUILD)/fuzz_%)
FUZZ_PROGRAMS_OF_TOOL := $(BUILD)/fuzz_options

.PHONY: fuzz fuzz-programs

fuzz: $(TOOL) ## fuzz each target for SECONDS=60; FUZZ='scenes bars' chooses among them
	$(MAKE) BUILD=$(FUZZ_BUILD) CC=clang CFLAGS='$(FUZZ_CFLAGS)' fuzz-programs
	sh tests/fuzz/seed.sh $(TOOL) $(FUZZ_BUILD)/work
	cd $(FUZZ_BUILD)/work/files && for name in $(FUZZ); do \
		echo "Fuzzing $$name"; \
		UBSAN_OPTIONS=print_stacktrace=1 ../../fuzz_$$name ../$$name -dict=../words.dict \
			-max_total_time=$(SECONDS) -max_len=2048 -timeout=20 -print_final_stats=1 \
			-artifact_prefix=$(abspath $(FUZZ_BUILD))/$$name- 2>../$$name.log || \
			{ tail -n 80 ../$$name.log; exit 1; }; \
		grep '^Done' ../$$name.log; \
	done

fuzz-programs: $(FUZZ_PROGRAMS)

$(FUZZ_PROGRAMS): $(BUILD)/%: $(BUILD)/obj/tests/fuzz/%.o $(BUILD)/obj/tests/fuzz/fuzz.o $(LIBRARY)
	$(LINK) -fsanitize=fuzzer -Wl,--wrap=rbar_priv_check_size $(FUZZ_WRAPS) -o $@ \
		$(filter %.o,$^) $(LIBRARY) $(CLI_LIBS)

$(FUZZ_PROGRAMS_OF_TOOL): $(BUILD)/obj/tests/fuzz/tool.o $(CLI_PARTS)
$(FUZZ_PROGRAMS_OF_TOOL): FUZZ_WRAPS = -Wl,--wrap=report_error,--wrap=platform_examine

$(call made_from,tests/fuzz): PART_CFLAGS = $(TEST_CFLAGS) -Icli
