/* CodeRunner's built-in question types, and what a question may change of its type. */
#pragma once

#include "problem/formats/xml_bank.h"

typedef struct {
    const char *name;
    const char *moodle_language; /* what CodeRunner calls the language */
    const char *language;        /* the judge's id */
    const char *source_name;     /* for the answer and the preload */
    double memory_mib;
    const char *flags;   /* the compiler's, on CodeRunner's server; may be NULL */
    const char *prelude; /* the lines before the student's code; may be NULL */
    bool runs_code;      /* a test's code is a snippet; otherwise it is only a label */
    bool runs_extra;     /* a test's extra text is code that runs first */
    bool combines_tests; /* they run in one process, unless one has input */
    bool shares_names;   /* among the tests of that process */
    bool echoes_input;
} QuestionType;

/* Fails, naming the setting, if the question's marks would depend on one that is not honoured. */
const QuestionType *question_type_find(const XmlElement *quiz, const XmlElement *question,
                                       GError **error);
