/* Moodle's export of a question bank, and naming one of the CodeRunner questions in it. */
#pragma once

#include "problem/formats/polygon/xml.h"

/* A folder that holds this file is a problem. */
#define CODERUNNER_FILE "coderunner.xml"

/* Whether `argument` is FILE.xml or FILE.xml:QUESTION, for a file that exists. */
bool question_file_is_named(const char *argument);

typedef struct {
    XmlElement *quiz;
    GPtrArray *questions; /* of XmlElement, borrowed: CodeRunner's, less the prototypes */
    char *choice;         /* what follows the colon, or NULL */
} QuestionFile;

void question_file_clear(QuestionFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(QuestionFile, question_file_clear)

/* `argument` may also be a folder with a CODERUNNER_FILE. Fails if there is no question. */
bool question_file_read(QuestionFile *file, const char *argument, GError **error);

/* The only question, or the one whose number, name or part of a name is the choice. */
const XmlElement *question_file_choose(const QuestionFile *file, GError **error);

/* An argument for each of the questions that `argument` stands for. */
GStrv question_file_list(const char *argument, GError **error);

/* A file that holds just `question`. */
GBytes *question_file_write(const XmlElement *question);

/* The text at `path` under `parent`, without white space at its ends; "" if there is none. */
const char *question_file_field(const XmlElement *parent, const char *path);

/* The same, as it was written. */
const char *question_file_exact_field(const XmlElement *parent, const char *path);
