/* Which of a problem's generated files are up to date, and how they compare with the record. */
#pragma once

#include "engine/kitchen.h"
#include "problem/ledger.h"

/* One of a test's files. */
typedef struct {
    char *name;   /* from the data folder */
    char **path;  /* the test's own field */
    char *key;    /* a digest of all that it is made from */
    char *digest; /* of the judge's version of it; NULL if there is none yet */
    FileState state;
    const char *file; /* for an expected file, its name in the working folder */
    bool is_given;    /* the user's own, which no recipe gives */
} Part;

/* A test that has a recipe. */
typedef struct {
    const Test *test;
    Part input;
    size_t result_count;
    Part *results; /* the expected files, and last the answer */
} Order;

/* Of Order. */
typedef GArray Orders;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Orders, g_array_unref)

/* `ledger` is that of the problem's data folder. */
Orders *orders_take(const Problem *problem, const Kitchen *kitchen, Ledger *ledger);

Order *orders_at(const Orders *orders, size_t index);

/* Points the tests at the folder of `ledger` for whatever the data folder lacks. */
void orders_move(Orders *orders, const Kitchen *kitchen, Ledger *ledger);

/* Whether the file is fit to be judged with: fresh, or the user's. */
bool part_is_settled(const Part *part);

/* To be called once the input has been made: an answer to any other input is stale. */
void order_follow_input(Order *order, const Kitchen *kitchen);

/* The digests of the generated files, by name. The texts are borrowed from `orders`. */
GHashTable *orders_digests(const Orders *orders);

/* Warns of each file that a person changed or put in a recipe's way, and adds it to the list. */
void orders_note_changes(const Orders *orders, Problem *problem, GPtrArray *differences);
