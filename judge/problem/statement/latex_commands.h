/* What the commands and environments of LaTeX, problemtools, BAPCtools and Polygon mean. */
#pragma once

typedef enum {
    LATEX_SYMBOL,  /* stands for `text` */
    LATEX_ACCENT,  /* puts `text` on its argument */
    LATEX_STYLE,   /* its argument goes between two of `text` */
    LATEX_SWITCH,  /* the same for the rest of the group */
    LATEX_HEADING, /* `text` is its mark */
    LATEX_SECTION, /* a heading that reads `text` */
    LATEX_TITLE,
    LATEX_FOOTNOTE,
    LATEX_CAPTION,
    LATEX_IMAGE,
    LATEX_ILLUSTRATION,
    LATEX_LINK,
    LATEX_URL,
    LATEX_VERB,
    LATEX_MATHS,  /* up to `text`, or else its argument */
    LATEX_RAISED, /* a superscript or a subscript; `text` is its mark */
    LATEX_COLOUR,
    LATEX_BREAK,
    LATEX_OVERLAY,
    LATEX_BEGIN,
    LATEX_UNRESOLVED, /* a reference that has got no number */
    LATEX_UNKNOWN,
} LatexRole;

typedef struct {
    const char *name;
    LatexRole role;
    int dropped; /* how many arguments come first, and mean nothing on a web page */
    const char *text;
} LatexCommand;

typedef enum {
    LATEX_BLOCK, /* under the heading `text`, if there is one */
    LATEX_UNKNOWN_BLOCK,
    LATEX_BOX, /* its next argument is its width */
    LATEX_TITLED_BLOCK,
    LATEX_PROBLEM,
    LATEX_LIST, /* `text` marks an item */
    LATEX_TABLE,
    LATEX_QUOTE,
    LATEX_CODE,
    LATEX_DISPLAY, /* maths, in the environment `text` if there is one */
    LATEX_OMITTED,
    LATEX_EXAMPLE, /* omitted if it holds Polygon's samples, which the page has anyway */
} LatexShape;

typedef struct {
    const char *name;
    LatexShape shape;
    int dropped;
    const char *text;
} LatexEnvironment;

LatexCommand latex_commands_find(const char *name);
LatexEnvironment latex_commands_find_environment(const char *name);
