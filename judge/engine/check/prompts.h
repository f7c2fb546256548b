/*
 * Which lines of a dialogue may be prompts. Only what is printed just before a wait for input can
 * be one, but so can a result, or a wrong extra line. So the last lines before each wait are ranked
 * by how surely they ask. The answer plays no part in this: see prompt_removal.h.
 */
#pragma once

#include "engine/check/line_shape.h"
#include "engine/check/transcript.h"

/* In the order in which they are removed. */
typedef enum {
    PROMPT_NONE,
    PROMPT_CLOSING,  /* it asks when the input is used up */
    PROMPT_FIRST,    /* the last line before the first wait */
    PROMPT_ASKING,   /* the last line before another wait, which asks or has asked before */
    PROMPT_BANNER,   /* the other lines before the first wait, there or printed again */
    PROMPT_DOUBTFUL, /* a menu, a heading, a banner's line with a number, or words with no sign of
                        asking */
} PromptRank;

/* A line of the output, or the part of one that was printed since the wait before. */
typedef struct {
    size_t start;
    size_t end;
    LineShape shape;
    PromptRank rank;
    bool is_certain; /* enough to be left out of an answer that a solver makes */
} PrintedLine;

/* Of PrintedLine, in order. A few may have no rank after all. */
GArray *prompts_find(const Transcript *transcript);

/* Whether a program that printed `output` might have prompted, so that a dialogue could show it. */
bool prompts_are_possible(GBytes *output);

/* Whether what comes just before a wait clearly asks. */
bool prompts_ask_at(const Transcript *transcript, size_t wait);

/* Whether what comes just before a wait is like "Press Enter". */
bool prompts_ask_for_key(const Transcript *transcript, size_t wait);

/* The same for "Press Enter to continue". */
bool prompts_ask_to_go_on(const Transcript *transcript, size_t wait);

/* Whether one of the first lines of `output` is like that. */
bool prompts_may_pause(GBytes *output);
