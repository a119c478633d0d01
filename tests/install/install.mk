# Installing, as docs/install.md tells a user to. It builds everything twice more, so it is no part
# of `make test`.

PACKAGES_FOR_test-install := g++ git mandoc bash-completion zsh fish

.PHONY: test-install

test-install: | $(AFTER_DEPS) ## install from a tarball and from git, and use what is installed
	bash tests/install/run.sh
