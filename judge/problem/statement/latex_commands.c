#include "problem/statement/latex_commands.h"

#include "base/words.h"

static const LatexCommand COMMANDS[] = {
    {"begin", LATEX_BEGIN, 0, NULL},
    {"problemname", LATEX_TITLE, 0, NULL},
    {"section", LATEX_HEADING, 0, "##"},
    {"subsection", LATEX_HEADING, 0, "###"},
    {"subsubsection", LATEX_HEADING, 0, "####"},
    {"paragraph", LATEX_HEADING, 0, "####"},
    {"InputFile", LATEX_SECTION, 0, "Input"},
    {"OutputFile", LATEX_SECTION, 0, "Output"},
    {"Interaction", LATEX_SECTION, 0, "Interaction"},
    {"Scoring", LATEX_SECTION, 0, "Scoring"},
    {"Note", LATEX_SECTION, 0, "Note"},
    {"Notes", LATEX_SECTION, 0, "Notes"},
    {"textbf", LATEX_STYLE, 0, "**"},
    {"emph", LATEX_STYLE, 0, "*"},
    {"textit", LATEX_STYLE, 0, "*"},
    {"textsl", LATEX_STYLE, 0, "*"},
    {"underline", LATEX_STYLE, 0, "*"},
    {"sout", LATEX_STYLE, 0, "~~"},
    {"textsuperscript", LATEX_RAISED, 0, "^"},
    {"textsubscript", LATEX_RAISED, 0, "_"},
    {"ensuremath", LATEX_MATHS, 0, NULL},
    {"texttt", LATEX_STYLE, 0, "`"},
    {"t", LATEX_STYLE, 0, "`"},
    {"bf", LATEX_SWITCH, 0, "**"},
    {"bfseries", LATEX_SWITCH, 0, "**"},
    {"em", LATEX_SWITCH, 0, "*"},
    {"it", LATEX_SWITCH, 0, "*"},
    {"itshape", LATEX_SWITCH, 0, "*"},
    {"tt", LATEX_SWITCH, 0, "`"},
    {"ttfamily", LATEX_SWITCH, 0, "`"},
    {"footnote", LATEX_FOOTNOTE, 0, NULL},
    {"caption", LATEX_CAPTION, 0, NULL},
    {"includegraphics", LATEX_IMAGE, 0, NULL},
    {"illustration", LATEX_ILLUSTRATION, 0, NULL},
    {"href", LATEX_LINK, 0, NULL},
    {"url", LATEX_URL, 0, NULL},
    {"verb", LATEX_VERB, 0, NULL},
    {"lstinline", LATEX_VERB, 0, NULL},
    {"(", LATEX_MATHS, 0, "\\)"},
    {"[", LATEX_MATHS, 0, "\\]"},
    {"\\", LATEX_BREAK, 0, NULL},
    {"newline", LATEX_BREAK, 0, NULL},
    {"par", LATEX_BREAK, 0, NULL},
    {"onslide", LATEX_OVERLAY, 0, NULL},
    {"only", LATEX_OVERLAY, 0, NULL},
    {"uncover", LATEX_OVERLAY, 0, NULL},
    {"`", LATEX_ACCENT, 0, "\u0300"},
    {"'", LATEX_ACCENT, 0, "\u0301"},
    {"^", LATEX_ACCENT, 0, "\u0302"},
    {"~", LATEX_ACCENT, 0, "\u0303"},
    {"=", LATEX_ACCENT, 0, "\u0304"},
    {"u", LATEX_ACCENT, 0, "\u0306"},
    {".", LATEX_ACCENT, 0, "\u0307"},
    {"\"", LATEX_ACCENT, 0, "\u0308"},
    {"r", LATEX_ACCENT, 0, "\u030a"},
    {"H", LATEX_ACCENT, 0, "\u030b"},
    {"v", LATEX_ACCENT, 0, "\u030c"},
    {"c", LATEX_ACCENT, 0, "\u0327"},
    {"ldots", LATEX_SYMBOL, 0, "…"},
    {"dots", LATEX_SYMBOL, 0, "…"},
    {"textbackslash", LATEX_SYMBOL, 0, "\\"},
    {"textasciitilde", LATEX_SYMBOL, 0, "~"},
    {"textasciicircum", LATEX_SYMBOL, 0, "^"},
    {"textunderscore", LATEX_SYMBOL, 0, "_"},
    {"textless", LATEX_SYMBOL, 0, "<"},
    {"textgreater", LATEX_SYMBOL, 0, ">"},
    {"textbar", LATEX_SYMBOL, 0, "|"},
    {"textendash", LATEX_SYMBOL, 0, "–"},
    {"textemdash", LATEX_SYMBOL, 0, "—"},
    {"textdegree", LATEX_SYMBOL, 0, "°"},
    {"texttrademark", LATEX_SYMBOL, 0, "™"},
    {"textregistered", LATEX_SYMBOL, 0, "®"},
    {"textellipsis", LATEX_SYMBOL, 0, "…"},
    {"textquotesingle", LATEX_SYMBOL, 0, "'"},
    {"textquotedbl", LATEX_SYMBOL, 0, "\""},
    {"textvisiblespace", LATEX_SYMBOL, 0, "␣"},
    {"textbullet", LATEX_SYMBOL, 0, "•"},
    {"copyright", LATEX_SYMBOL, 0, "©"},
    {"euro", LATEX_SYMBOL, 0, "€"},
    {"pounds", LATEX_SYMBOL, 0, "£"},
    {"og", LATEX_SYMBOL, 0, "«"},
    {"fg", LATEX_SYMBOL, 0, "»"},
    {"ss", LATEX_SYMBOL, 0, "ß"},
    {"aa", LATEX_SYMBOL, 0, "å"},
    {"AA", LATEX_SYMBOL, 0, "Å"},
    {"ae", LATEX_SYMBOL, 0, "æ"},
    {"oe", LATEX_SYMBOL, 0, "œ"},
    {"o", LATEX_SYMBOL, 0, "ø"},
    {"O", LATEX_SYMBOL, 0, "Ø"},
    {"l", LATEX_SYMBOL, 0, "ł"},
    {"i", LATEX_SYMBOL, 0, "i"},
    {"LaTeX", LATEX_SYMBOL, 0, "LaTeX"},
    {"TeX", LATEX_SYMBOL, 0, "TeX"},
    {"quad", LATEX_SYMBOL, 0, " "},
    {"qquad", LATEX_SYMBOL, 0, " "},
    {",", LATEX_SYMBOL, 0, "\u202f"},
    {";", LATEX_SYMBOL, 0, " "},
    {"\n", LATEX_SYMBOL, 0, " "},
    {"-", LATEX_SYMBOL, 0, ""},
    {"/", LATEX_SYMBOL, 0, ""},
    {"!", LATEX_SYMBOL, 0, ""},
    {"@", LATEX_SYMBOL, 0, ""},
    {"label", LATEX_SYMBOL, 1, ""},
    {"vspace", LATEX_SYMBOL, 1, ""},
    {"hspace", LATEX_SYMBOL, 1, ""},
    {"cline", LATEX_SYMBOL, 1, ""},
    {"color", LATEX_COLOUR, 1, NULL},
    {"textcolor", LATEX_COLOUR, 1, NULL},
    {"colorbox", LATEX_COLOUR, 1, NULL},
    {"cellcolor", LATEX_COLOUR, 1, NULL},
    {"rowcolor", LATEX_COLOUR, 1, NULL},
    {"phantom", LATEX_SYMBOL, 1, " "},
    {"raisebox", LATEX_SYMBOL, 1, ""},
    {"captionsetup", LATEX_SYMBOL, 1, ""},
    {"lstset", LATEX_SYMBOL, 1, ""},
    {"addtolength", LATEX_SYMBOL, 2, ""},
    {"usepackage", LATEX_SYMBOL, 1, ""},
    {"documentclass", LATEX_SYMBOL, 1, ""},
    {"frametitle", LATEX_SYMBOL, 1, ""},
    {"end", LATEX_SYMBOL, 1, ""},
    {"parbox", LATEX_SYMBOL, 1, ""},
    {"scalebox", LATEX_SYMBOL, 1, ""},
    {"setlength", LATEX_SYMBOL, 2, ""},
    {"setcounter", LATEX_SYMBOL, 2, ""},
    {"multicolumn", LATEX_SYMBOL, 2, ""},
    {"multirow", LATEX_SYMBOL, 2, ""},
    {"resizebox", LATEX_SYMBOL, 2, ""},
    {"ref", LATEX_UNRESOLVED, 0, NULL},
    {"autoref", LATEX_UNRESOLVED, 0, NULL},
    {"cref", LATEX_UNRESOLVED, 0, NULL},
    {"Cref", LATEX_UNRESOLVED, 0, NULL},
    {"eqref", LATEX_UNRESOLVED, 0, NULL},
};

/* These only lay out a sheet of paper, or leave their argument as it reads. */
static const char WITHOUT_MEANING[] =
    " noindent indent centering raggedright raggedleft hline toprule midrule bottomrule hfill vfill"
    " smallskip medskip bigskip newpage clearpage pagebreak nopagebreak linebreak relax protect"
    " tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge rm sf normalfont"
    " textrm textsf textsc textnormal text mbox fbox centerline xspace bgroup egroup textwidth"
    " linewidth nextsample remainingsamples Example Examples ExampleFile makecell shortstack sloppy"
    " nobreak allowbreak ";

static const LatexEnvironment ENVIRONMENTS[] = {
    {"Input", LATEX_BLOCK, 0, "Input"},
    {"Output", LATEX_BLOCK, 0, "Output"},
    {"Interaction", LATEX_BLOCK, 0, "Interaction"},
    {"Explanation", LATEX_BLOCK, 0, "Explanation"},
    {"minipage", LATEX_BOX, 0, NULL},
    {"wrapfigure", LATEX_BOX, 1, NULL},
    {"subfigure", LATEX_BOX, 0, NULL},
    {"column", LATEX_BOX, 0, NULL},
    {"multicols", LATEX_BLOCK, 1, NULL},
    {"tutorial", LATEX_BLOCK, 1, NULL},
    {"block", LATEX_TITLED_BLOCK, 0, NULL},
    {"problem", LATEX_PROBLEM, 0, NULL},
    {"itemize", LATEX_LIST, 0, "- "},
    {"description", LATEX_LIST, 0, "- "},
    {"enumerate", LATEX_LIST, 0, "1. "},
    {"tabular", LATEX_TABLE, 1, NULL},
    {"longtable", LATEX_TABLE, 1, NULL},
    {"tabularx", LATEX_TABLE, 2, NULL},
    {"quote", LATEX_QUOTE, 0, NULL},
    {"quotation", LATEX_QUOTE, 0, NULL},
    {"verbatim", LATEX_CODE, 0, NULL},
    {"Verbatim", LATEX_CODE, 0, NULL},
    {"lstlisting", LATEX_CODE, 0, NULL},
    {"minted", LATEX_CODE, 1, NULL},
    {"equation", LATEX_DISPLAY, 0, NULL},
    {"displaymath", LATEX_DISPLAY, 0, NULL},
    {"align", LATEX_DISPLAY, 0, "aligned"},
    {"eqnarray", LATEX_DISPLAY, 0, "aligned"},
    {"gather", LATEX_DISPLAY, 0, "gathered"},
    {"multline", LATEX_DISPLAY, 0, "gathered"},
    {"comment", LATEX_OMITTED, 0, NULL},
    {"example", LATEX_EXAMPLE, 0, NULL},
};

static const char PLAIN_BLOCKS[] =
    " document figure table center centering flushleft flushright samepage small footnotesize frame"
    " columns ";

LatexCommand latex_commands_find(const char *name)
{
    for (size_t index = 0; index < G_N_ELEMENTS(COMMANDS); index++) {
        if (strcmp(COMMANDS[index].name, name) == 0) {
            return COMMANDS[index];
        }
    }
    /* Such as "\%" and "\&". */
    if (!g_ascii_isalpha(*name)) {
        return (LatexCommand){name, LATEX_SYMBOL, 0, name};
    }
    return (LatexCommand){
        name, words_text_has(WITHOUT_MEANING, name) ? LATEX_SYMBOL : LATEX_UNKNOWN, 0, ""};
}

LatexEnvironment latex_commands_find_environment(const char *name)
{
    for (size_t index = 0; index < G_N_ELEMENTS(ENVIRONMENTS); index++) {
        if (strcmp(ENVIRONMENTS[index].name, name) == 0) {
            return ENVIRONMENTS[index];
        }
    }
    return (LatexEnvironment){
        name, words_text_has(PLAIN_BLOCKS, name) ? LATEX_BLOCK : LATEX_UNKNOWN_BLOCK, 0, NULL};
}
