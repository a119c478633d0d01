# Installing, as docs/install.md tells a user to. It builds the library several times more, so it is
# no part of `make test`.

PACKAGES_FOR_test-install := g++ git cmake libsdl2-dev mandoc bash-completion zsh fish

.PHONY: test-install

test-install: | $(AFTER_DEPS) ## install from a tarball and from git, and use what is installed
	bash tests/install/run.sh
