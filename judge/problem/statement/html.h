/* A statement in HTML, as Markdown. So nothing of its markup reaches a page. */
#pragma once

#include "problem/statement/pictures.h"

/* `html` must be UTF-8. A picture that it holds is added to `files`. Never fails. */
char *html_to_markdown(const char *html, StatementFiles *files);
