#include "problem/formats/test_folder/test_pairs.h"

typedef struct {
    const GPtrArray *files;
    GHashTable *paired; /* a set of TestFile */
    GArray *pairs;
} TestPairing;

/* Each round pairs what those before it have left. */
typedef enum {
    ROUND_MARKED,       /* input1.txt and output1.txt */
    ROUND_ROLE_FOLDERS, /* in/b.xml and out/b.xml, though they are doubtful */
    ROUND_UNMARKED,     /* 01 or 1.txt as the input of an answer */
    ROUND_COUNT,
} PairingRound;

static TestRole role_of(const TestFile *file, NameReadingKind kind, PairingRound round)
{
    TestRole role = file->readings[kind].role;
    if (round == ROUND_ROLE_FOLDERS) {
        return test_file_is_in_role_folder(file) ? role : ROLE_NONE;
    }
    if (file->is_doubtful) {
        return ROLE_NONE;
    }
    if (role != ROLE_NONE || round == ROUND_MARKED) {
        return role;
    }
    bool may_be_answer = file->readings[READING_FIRST_WORD].role == ROLE_ANSWER ||
                         file->readings[READING_LAST_WORD].role == ROLE_ANSWER;
    return may_be_answer ? ROLE_NONE : ROLE_INPUT;
}

static void add_to_pair(TestPair *pair, const TestFile *file, TestRole role)
{
    const TestFile **slot = role == ROLE_INPUT ? &pair->input : &pair->answer;
    if (!*slot) {
        *slot = file;
    } else if (!pair->rival) {
        pair->rival = file;
        pair->rival_role = role;
    }
}

static void pair_by(TestPairing *pairing, NameReadingKind kind, PairingRound round)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) candidates = g_ptr_array_new_with_free_func(g_free);
    for (size_t index = 0; index < pairing->files->len; index++) {
        const TestFile *file = pairing->files->pdata[index];
        TestRole role = role_of(file, kind, round);
        if (role == ROLE_NONE || file->is_document ||
            g_hash_table_contains(pairing->paired, file)) {
            continue;
        }
        g_autofree char *key = g_ascii_strdown(file->readings[kind].name, -1);
        TestPair *pair = g_hash_table_lookup(by_name, key);
        if (!pair) {
            pair = g_new0(TestPair, 1);
            g_ptr_array_add(candidates, pair);
            g_hash_table_insert(by_name, g_steal_pointer(&key), pair);
        }
        add_to_pair(pair, file, role);
    }
    for (size_t index = 0; index < candidates->len; index++) {
        TestPair *pair = candidates->pdata[index];
        if (pair->input && pair->answer) {
            pair->name = pair->input->readings[kind].name;
            g_array_append_val(pairing->pairs, *pair);
            g_hash_table_add(pairing->paired, (void *)pair->input);
            g_hash_table_add(pairing->paired, (void *)pair->answer);
        }
    }
}

/* A file that a later reading would have put in a pair that an earlier one made is a rival too. */
static void find_late_rivals(const TestPairing *pairing)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t index = 0; index < pairing->pairs->len; index++) {
        TestPair *pair = &g_array_index(pairing->pairs, TestPair, index);
        g_hash_table_insert(by_name, (char *)pair->name, pair);
        g_hash_table_insert(by_name, test_file_reading(pair->input)->name, pair);
    }
    for (size_t index = 0; index < pairing->files->len; index++) {
        const TestFile *file = pairing->files->pdata[index];
        const NameReading *reading = test_file_reading(file);
        TestPair *pair = g_hash_table_lookup(by_name, reading->name);
        if (pair && reading->role != ROLE_NONE && !file->is_doubtful &&
            !g_hash_table_contains(pairing->paired, file)) {
            add_to_pair(pair, file, reading->role);
        }
    }
}

static void add_lone_inputs(const TestPairing *pairing)
{
    for (size_t index = 0; index < pairing->files->len; index++) {
        const TestFile *file = pairing->files->pdata[index];
        TestPair pair = {.name = test_file_reading(file)->name, .input = file};
        if (!g_hash_table_contains(pairing->paired, file) && !file->is_doubtful && *pair.name &&
            test_file_is_surely_input(file)) {
            g_array_append_val(pairing->pairs, pair);
        }
    }
}

GArray *test_pairs_find(const GPtrArray *files)
{
    g_autoptr(GHashTable) paired = g_hash_table_new(NULL, NULL);
    TestPairing pairing = {files, paired, g_array_new(FALSE, FALSE, sizeof(TestPair))};
    for (PairingRound round = 0; round < ROUND_COUNT; round++) {
        for (NameReadingKind kind = 0; kind < READING_COUNT; kind++) {
            pair_by(&pairing, kind, round);
        }
    }
    find_late_rivals(&pairing);
    add_lone_inputs(&pairing);
    return pairing.pairs;
}

bool test_pair_has_marked_input(const TestPair *pair)
{
    return test_file_reading(pair->input)->role != ROLE_NONE;
}

bool test_pair_is_plainly_test(const TestPair *pair)
{
    if (test_pair_has_marked_input(pair)) {
        return true;
    }
    return test_file_is_numbered(pair->input) &&
           pair->answer->readings[READING_FOLDERS].role == ROLE_ANSWER;
}

bool test_pair_is_named_like(const TestPair *pair, const TestPair *other)
{
    if (test_file_shape(pair->input) != test_file_shape(other->input)) {
        return false;
    }
    return test_pair_has_marked_input(pair) ||
           test_file_shape(pair->answer) == test_file_shape(other->answer);
}
