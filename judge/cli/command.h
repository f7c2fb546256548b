/*
 * A subcommand as data. Parsing, --help, the hints for typos and the shells' completions are all
 * made from this, so none of them can differ from the others.
 */
#pragma once

#include "base/yaml/setting.h"

enum { COMMAND_MAX_OPERANDS = 2, COMMAND_MAX_FLAGS = 16 };

/* In a batch the highest wins. */
typedef enum {
    STATUS_OK,
    STATUS_NOT_ACCEPTED,
    STATUS_UNUSABLE,
    STATUS_JUDGE_ERROR,
} Status;

/* The parser checks a flag of the last three kinds. The others only guide completion. */
typedef enum {
    ARGUMENT_TEXT,
    ARGUMENT_FILE, /* or a folder */
    ARGUMENT_FOLDER,
    ARGUMENT_PROBLEM,
    ARGUMENT_LANGUAGE,
    ARGUMENT_NUMBER,
    ARGUMENT_WHOLE_NUMBER,
    ARGUMENT_CHOICE,
} ArgumentKind;

/* An operand, or what follows a flag. */
typedef struct {
    const char *name; /* as usage shows it; an operand that ends in "..." may be repeated */
    ArgumentKind kind;
    const Range *range;         /* of a number */
    const char *const *choices; /* ends in NULL; for ARGUMENT_TEXT they are only offered */
} ArgumentSpec;

typedef struct {
    const char *name; /* without the dashes */
    char letter;
    ArgumentSpec value; /* has no name if the flag is a switch */
    const char *help;
} Flag;

typedef struct Invocation Invocation;
typedef Status CommandMain(const Invocation *invocation);

typedef struct {
    const char *name;
    const char *summary;
    const char *example;
    ArgumentSpec operands[COMMAND_MAX_OPERANDS];
    const char *takes; /* said to whoever gives too many operands: "one problem" */
    const Flag *flags[COMMAND_MAX_FLAGS + 1]; /* those that do something for it */
    CommandMain *main;
} Command;

/* Scripts may give these to any command, even one that does not list them. */
extern const Flag JSON_FLAG;
extern const Flag JOBS_FLAG;
extern const Flag ISOLATION_FLAG;
enum { COMMAND_COMMON_FLAGS = 3 };

/* `commands` ends in NULL. Returns NULL if none has that name. */
const Command *command_find(const Command *const *commands, const char *name);

/* Of Flag, borrowed: the command's own, and then the common ones that it does not list. */
GPtrArray *command_accepted_flags(const Command *command);

bool command_lists_flag(const Command *command, const Flag *flag);

/* The accepted flag that `word` names, as in --jobs, --jobs=2 or -j; or NULL. */
const Flag *command_find_flag(const Command *command, const char *word);

/* What the operand at `index` must be, or NULL if the command takes fewer. */
const ArgumentSpec *command_operand(const Command *command, size_t index);

size_t command_least_operands(const Command *command);

/* "PROBLEM SUBMISSION...". The caller frees it. */
char *command_operand_names(const Command *command);
