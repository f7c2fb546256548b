/*
 * There are three kinds of fingerprint: a clause, a large expression within one, and a link between
 * two nearby uses of one name. None depends on what a name is or on where a clause stands. The
 * links tell a copy from another program that is made of the same everyday clauses.
 */
#include "grading/similarity/fingerprints.h"

#include "grading/similarity/expression_tree.h"
#include "grading/similarity/radix_sort.h"

enum {
    MAX_CLAUSES = 4096,
    MAX_FINGERPRINTS = 32768,
    MIN_EXPRESSION_LEAVES = 4,
    /* More than one, so that a use that is put in or moved does not break all the links. */
    LINKED_USES = 2,
};

/* All that one clause does with one name. */
typedef struct {
    guint32 name;
    guint32 role;
    bool declared;
} NameRole;

typedef struct {
    guint32 roles[LINKED_USES]; /* the latest first; 0 for none */
} NameHistory;

typedef struct {
    unsigned file;
    guint32 section;
    GArray *entries; /* of fingerprint and clause */
    GArray *clauses;
    GHashTable *histories; /* by name */
    ExpressionTree tree;
    NameRole uses[CLAUSE_MAX_SYMBOLS];
    size_t use_count;
} FingerprintTaker;

static void add_fingerprint(FingerprintTaker *taker, guint32 hash)
{
    guint64 entry = radix_sort_entry(hash, taker->clauses->len);
    g_array_append_val(taker->entries, entry);
}

static void add_use(FingerprintTaker *taker, Symbol name, guint32 path)
{
    NameRole *use = taker->uses;
    while (use < taker->uses + taker->use_count && use->name != name.code) {
        use++;
    }
    if (use == taker->uses + taker->use_count) {
        *use = (NameRole){name.code, .declared = name.declared};
        taker->use_count++;
    }
    use->role += path;
}

/* Adds the fingerprints and the uses of names below `node`. `path` is a hash of the way to it. */
static void walk(FingerprintTaker *taker, const ExpressionNode *node, guint32 path)
{
    if (node->symbol.kind == SYMBOL_NAME) {
        add_use(taker, node->symbol, path);
    }
    for (unsigned side = 0; side < 2 && node->operands[side]; side++) {
        const ExpressionNode *operand = node->operands[side];
        if (operand->size >= MIN_EXPRESSION_LEAVES && operand->size < node->size) {
            add_fingerprint(taker, operand->shape);
        }
        walk(taker, operand, expression_tree_mix(path, node->commutes ? operand->shape : side));
    }
}

/* Links the use to those before it, unless it `starts` to use the name for a new value. */
static void link_use(FingerprintTaker *taker, NameRole use, bool starts)
{
    NameHistory *history = g_hash_table_lookup(taker->histories, GUINT_TO_POINTER(use.name));
    if (!history) {
        history = g_new0(NameHistory, 1);
        g_hash_table_insert(taker->histories, GUINT_TO_POINTER(use.name), history);
    } else if (starts) {
        *history = (NameHistory){0};
    }
    for (size_t back = 0; back < LINKED_USES && history->roles[back] != 0; back++) {
        guint32 earlier = history->roles[back];
        add_fingerprint(taker, expression_tree_mix(MIN(earlier, use.role), MAX(earlier, use.role)));
    }
    memmove(history->roles + 1, history->roles, (LINKED_USES - 1) * sizeof(guint32));
    history->roles[0] = use.role;
}

/* Whether the clause is a name, the operator and a constant. */
static bool is_simple(const ExpressionNode *root, const char *operation)
{
    return symbol_is(root->symbol, operation) && root->operands[0] &&
           root->operands[0]->symbol.kind == SYMBOL_NAME &&
           root->operands[1]->symbol.kind == SYMBOL_ATOM;
}

static void take_clause(const GArray *symbols, gpointer context)
{
    FingerprintTaker *taker = context;
    if (taker->clauses->len == MAX_CLAUSES || taker->entries->len >= MAX_FINGERPRINTS) {
        return;
    }
    for (size_t index = 0; index < symbols->len; index++) {
        taker->section += symbol_at(symbols, index).starts_function;
    }
    const ExpressionNode *root = expression_tree_parse(&taker->tree, symbols);
    if (!root->operands[0]) {
        /* A bare declaration can stand anywhere, and says only that the name starts afresh. */
        if (root->symbol.declared) {
            g_hash_table_remove(taker->histories, GUINT_TO_POINTER(root->symbol.code));
        }
        return;
    }
    taker->use_count = 0;
    walk(taker, root, root->shape);
    guint32 fingerprint = root->shape;
    for (const NameRole *use = taker->uses; use < taker->uses + taker->use_count; use++) {
        fingerprint += expression_tree_mix(use->role, 0);
        /* A loop's step is at its top or at its bottom, as it is a `for` or a `while`. */
        if (!is_simple(root, "+=") && !is_simple(root, "-=")) {
            link_use(taker, *use, use->declared || is_simple(root, "="));
        }
    }
    add_fingerprint(taker, fingerprint);
    guint32 first_line = symbol_at(symbols, 0).line;
    guint32 more_lines = symbol_last(symbols).line - first_line;
    Clause clause = {fingerprint, first_line, MIN(more_lines, G_MAXUINT16), taker->file,
                     taker->section};
    g_array_append_val(taker->clauses, clause);
}

static Fingerprints *pack(GArray *entries, const GArray *clauses)
{
    radix_sort(entries);
    guint64 *sorted = (guint64 *)entries->data;
    size_t count = 0;
    for (size_t index = 0; index < entries->len; index++) {
        if (count == 0 || sorted[index] >> 32 != sorted[count - 1] >> 32) {
            sorted[count++] = sorted[index];
        }
    }
    Fingerprints *fingerprints = g_new(Fingerprints, 1);
    *fingerprints = (Fingerprints){
        .count = count,
        .hashes = g_new(guint32, count),
        .origins = g_new(guint16, count),
        .clause_count = clauses->len,
        .clauses = g_memdup2(clauses->data, clauses->len * sizeof(Clause)),
    };
    for (size_t index = 0; index < count; index++) {
        fingerprints->hashes[index] = sorted[index] >> 32;
        fingerprints->origins[index] = (guint16)sorted[index];
    }
    return fingerprints;
}

Fingerprints *fingerprints_take(const Bundle *files, const Language *language)
{
    g_autoptr(GArray) sources = source_symbols_read(files, language);
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(guint64));
    g_autoptr(GArray) clauses = g_array_new(FALSE, FALSE, sizeof(Clause));
    g_autofree FingerprintTaker *taker = g_new0(FingerprintTaker, 1);
    taker->entries = entries;
    taker->clauses = clauses;
    for (size_t index = 0; index < sources->len; index++) {
        const SourceSymbols *source = &g_array_index(sources, SourceSymbols, index);
        g_autoptr(GHashTable) histories = g_hash_table_new_full(NULL, NULL, NULL, g_free);
        taker->file = source->file;
        taker->section++;
        taker->histories = histories;
        if (source->file <= G_MAXUINT16) {
            clauses_visit(source, take_clause, taker);
        }
    }
    return pack(entries, clauses);
}

void fingerprints_free(Fingerprints *fingerprints)
{
    if (fingerprints) {
        g_free(fingerprints->hashes);
        g_free(fingerprints->origins);
        g_free(fingerprints->clauses);
        g_free(fingerprints);
    }
}

static int compare_hashes(const void *a, const void *b)
{
    guint32 first = *(const guint32 *)a;
    guint32 second = *(const guint32 *)b;
    return (first > second) - (first < second);
}

size_t fingerprints_find(const Fingerprints *fingerprints, guint32 hash)
{
    if (fingerprints->count == 0) {
        return 0;
    }
    const guint32 *found =
        bsearch(&hash, fingerprints->hashes, fingerprints->count, sizeof hash, compare_hashes);
    return found ? (size_t)(found - fingerprints->hashes) : fingerprints->count;
}
