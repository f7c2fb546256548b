/*
 * The ways in which the rules of the problem formats differ, as data. Each row of
 * formats/format_table.c has one set. Code asks for the rule that it needs, never for the format.
 */
#pragma once

#include <stdbool.h>

/* How the folders of tests become groups, and how those are scored. */
typedef enum {
    GROUP_RULES_PLAIN,  /* every folder is a group, and has no score of its own */
    GROUP_RULES_LEGACY, /* every folder is a group, scored by testdata.yaml */
    GROUP_RULES_2025,   /* a folder in secret/ is a group if it has a test_group.yaml */
} GroupRules;

typedef struct {
    const char *name; /* for messages */

    /* It has its own place for everything, and not the folders and groups of a Kattis package. */
    bool is_foreign;

    /* Tests. */
    bool has_free_test_layout;      /* tests may be in any folder, and named in any usual way */
    bool sorts_tests_naturally;     /* 2 comes before 10 */
    bool out_file_is_answer;        /* NAME.out counts even beside a NAME.ans that a solver made */
    bool shows_sample_out_file;     /* a sample's NAME.out is the output that the statement shows */
    bool has_per_test_settings;     /* NAME.yaml, NAME.files/ and NAME.ans.files/ are read */
    bool refuses_unknown_test_keys; /* in NAME.yaml */
    bool has_generators_yaml;
    GroupRules group_rules;
    bool hides_groups_by_default; /* from contestants, in the format's own judges */

    /* Validators. */
    const char *output_validator_folder;
    bool output_validator_must_be_declared; /* or else it is not used */
    bool expects_input_validator;

    /* The time limit. The margins are the defaults for those of ProblemLimits. */
    double accepted_margin;
    double too_slow_margin;
    bool margins_apply_to_stored_limit; /* otherwise they only say how to derive a limit */

    /* The statement and problem.yaml. Each is NULL if the format does not say. */
    const char *statement_folder;
    const char *statement_extension;      /* the usual one */
    const char *other_statement_folder;   /* where it is if there is no statement/ */
    const char *attachments_folder;       /* in place of attachments/ */
    const char *statement_languages_in;   /* a folder that has a subfolder for each language */
    const char *const *required_metadata; /* keys, NULL-terminated */
} FormatRules;
