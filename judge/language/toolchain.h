/* Whether a language is installed, and in which version, as seen from inside the box. */
#pragma once

#include "box/box.h"
#include "language/languages.h"

typedef struct {
    char *version;  /* "gcc 12.2.0" */
    char *identity; /* a digest that changes whenever the language's tools do */
} Toolchain;

void toolchain_clear(Toolchain *toolchain);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Toolchain, toolchain_clear)

/* The first of the language's commands that is not installed, or NULL. */
const char *toolchain_missing_tool(const Language *language);

/* Adds what an upgrade of any of its tools would change. */
void toolchain_add_to_digest(const Language *language, GChecksum *digest);

/* What installs the language. */
char *toolchain_remedy(const Language *language);

/*
 * Fails with JUDGE_ERROR_INPUT, and the remedy, if a tool is missing, and with JUDGE_ERROR_SYSTEM
 * if the tools do not work in `box`.
 */
bool toolchain_identify(const Language *language, Box *box, Toolchain *toolchain, GError **error);
