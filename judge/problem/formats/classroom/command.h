/*
 * What an entry's command does: it runs the author's program, or some of the teacher's unit tests.
 * There is a reader of commands for each language.
 */
#pragma once

#include "problem/formats/classroom/entries.h"
#include "problem/formats/classroom/shell_line.h"
#include "problem/formats/conversion.h"

typedef struct {
    const Entry *entry;
    const Bundle *repository;
    bool has_libraries; /* the teacher's own judge.yaml lists some */
    char *recipe;       /* the steps that build C or C++, as a Makefile's lines; may be NULL */

    /* For the program. */
    const char *language;
    char *program; /* what runs first: a source, a class, or the file that `recipe` makes */
    GStrv arguments;
    char *input_file; /* may be NULL */

    /* For unit tests. */
    char *selection; /* a pattern that their ids match */

    Bundle *test_files; /* the teacher's: the suite, or what drives the program */
} EntryCommand;

void command_clear(EntryCommand *command);

/* Fills in the command from its last step. Fails with JUDGE_ERROR_INPUT and the cause alone. */
typedef bool CommandReader(EntryCommand *command, const ShellStep *step, GError **error);

/* Makes it a command that runs `program`. */
bool command_set_program(EntryCommand *command, const char *language, const char *program,
                         const ShellStep *step, char *const *arguments, GError **error);

/* Adds the source to `test_files` if it is named as a test is, and uses another source. */
void command_add_driver(EntryCommand *command, const BundleFile *source);

/* Adds the repository's files whose names match. */
void command_add_test_files(EntryCommand *command, const char *regex);

/* A path as the repository's files are named; "" for its top. */
char *command_clean_path(const char *path);

/* A pattern for `text` itself, in which each * stands for `star` unless that is NULL. */
char *command_regex_for(const char *text, const char *star);

/* The file's content as clean text. */
char *command_file_text(const BundleFile *file);
bool command_file_has(const BundleFile *file, const char *regex);

/* How many words, from `*word` on, are an option that matches `flags`, or `valued` and its value.
 */
size_t command_option_length(char *const *word, const char *flags, const char *valued);

/* The value of the option `name` at `*word`, as "name=value" or the next word; else NULL. */
const char *command_take_value(char *const **word, const char *name);

bool command_refuse_option(const char *option, GError **error);
