# Installing, and packing for Debian. See docs/installing.md.

PREFIX ?= /usr/local
# Not every shell expands the tilde in PREFIX=~/.local.
INSTALL_ROOT = $(DESTDIR)$(if $(filter ~ ~/%,$(PREFIX)),$(PREFIX:~%=$(HOME)%),$(PREFIX))

.PHONY: install uninstall deb

install:
	@.ci/packages install build manual
	@$(SUBMAKE) all
	.ci/install "$(INSTALL_ROOT)"

uninstall:
	.ci/install --remove "$(INSTALL_ROOT)"

deb:
	@.ci/packages install build deb
	@$(SUBMAKE) all
	@.ci/debian/pack
