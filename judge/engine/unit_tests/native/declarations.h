/* The declarations of a source in C or C++, as far as its tokens tell, and changes to its text. */
#pragma once

#include "language/lexer/tokens.h"

typedef struct {
    TokenRange tokens;
    size_t body; /* the "{" of a function, or of what a macro such as TEST begins; otherwise 0 */
    unsigned first_line;
    unsigned last_line;
} CDeclaration;

/* Of CDeclaration: those outside any function. A class comes after its members. */
GArray *declarations_list(const Tokens *tokens);

/* The first that has a part on the line, or NULL. */
const CDeclaration *declarations_find(const GArray *declarations, unsigned line);

/* The token before its first "(", which is a function's name or a macro; or its end. */
size_t declarations_name(const Tokens *tokens, const CDeclaration *declaration);

/* Changes that keep the number of each line. Of two that overlap, the earlier counts. */
typedef GArray SourceEdits;
SourceEdits *source_edits_new(void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SourceEdits, g_array_unref)

/* `text` has no line end. */
void source_edits_replace(SourceEdits *edits, const Tokens *tokens, TokenRange range,
                          const char *text);
GBytes *source_edits_apply(SourceEdits *edits, const Tokens *tokens);
