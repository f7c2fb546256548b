/*
 * There are three kinds of fingerprint: a clause, a large expression within one, and a link between
 * two nearby uses of one name. None depends on what a name is or on where a clause stands. The
 * links tell a copy from another program that is made of the same everyday clauses.
 */
#include "grading/similarity/prints.h"

#include "grading/similarity/terms.h"
#include "grading/similarity/radix_sort.h"

enum {
    MAX_CLAUSES = 4096,
    MAX_PRINTS = 32768,
    MIN_EXPRESSION_LEAVES = 4,
    /* More than one, so that a use that is put in or moved does not break all the links. */
    LINKED_USES = 2,
};

/* All that one clause does with one name. */
typedef struct {
    guint32 name;
    guint32 role;
    bool declared;
} Use;

typedef struct {
    guint32 roles[LINKED_USES]; /* the latest first; 0 for none */
} History;

typedef struct {
    unsigned file;
    guint32 section;
    GArray *entries; /* of fingerprint and clause */
    GArray *clauses;
    GHashTable *histories; /* by name */
    TermRoom room;
    Use uses[CLAUSE_MAX_SYMBOLS];
    size_t use_count;
} Printer;

static void add_print(Printer *printer, guint32 hash)
{
    guint64 entry = entry_of(hash, printer->clauses->len);
    g_array_append_val(printer->entries, entry);
}

static void add_use(Printer *printer, Symbol name, guint32 path)
{
    Use *use = printer->uses;
    while (use < printer->uses + printer->use_count && use->name != name.code) {
        use++;
    }
    if (use == printer->uses + printer->use_count) {
        *use = (Use){name.code, .declared = name.declared};
        printer->use_count++;
    }
    use->role += path;
}

/* Adds the fingerprints and the uses of names below `node`. `path` is a hash of the way to it. */
static void walk(Printer *printer, const Term *term, guint32 path)
{
    if (term->symbol.kind == SYMBOL_NAME) {
        add_use(printer, term->symbol, path);
    }
    for (unsigned side = 0; side < 2 && term->operands[side]; side++) {
        const Term *operand = term->operands[side];
        if (operand->size >= MIN_EXPRESSION_LEAVES && operand->size < term->size) {
            add_print(printer, operand->shape);
        }
        walk(printer, operand, terms_mix(path, term->commutes ? operand->shape : side));
    }
}

/* Links the use to those before it, unless it `starts` to use the name for a new value. */
static void link_use(Printer *printer, Use use, bool starts)
{
    History *history = g_hash_table_lookup(printer->histories, GUINT_TO_POINTER(use.name));
    if (!history) {
        history = g_new0(History, 1);
        g_hash_table_insert(printer->histories, GUINT_TO_POINTER(use.name), history);
    } else if (starts) {
        *history = (History){0};
    }
    for (size_t back = 0; back < LINKED_USES && history->roles[back] != 0; back++) {
        guint32 earlier = history->roles[back];
        add_print(printer, terms_mix(MIN(earlier, use.role), MAX(earlier, use.role)));
    }
    memmove(history->roles + 1, history->roles, (LINKED_USES - 1) * sizeof(guint32));
    history->roles[0] = use.role;
}

/* Whether the clause is a name, the operator and a constant. */
static bool is_simple(const Term *root, const char *operation)
{
    return symbol_is(root->symbol, operation) && root->operands[0] &&
           root->operands[0]->symbol.kind == SYMBOL_NAME &&
           root->operands[1]->symbol.kind == SYMBOL_ATOM;
}

static void print_clause(const GArray *symbols, gpointer context)
{
    Printer *printer = context;
    if (printer->clauses->len == MAX_CLAUSES || printer->entries->len >= MAX_PRINTS) {
        return;
    }
    for (size_t index = 0; index < symbols->len; index++) {
        printer->section += symbol_at(symbols, index).starts_function;
    }
    const Term *root = terms_parse(&printer->room, symbols);
    if (!root->operands[0]) {
        /* A bare declaration can stand anywhere, and says only that the name starts afresh. */
        if (root->symbol.declared) {
            g_hash_table_remove(printer->histories, GUINT_TO_POINTER(root->symbol.code));
        }
        return;
    }
    printer->use_count = 0;
    walk(printer, root, root->shape);
    guint32 print = root->shape;
    for (const Use *use = printer->uses; use < printer->uses + printer->use_count; use++) {
        print += terms_mix(use->role, 0);
        /* A loop's step is at its top or at its bottom, as it is a `for` or a `while`. */
        if (!is_simple(root, "+=") && !is_simple(root, "-=")) {
            link_use(printer, *use, use->declared || is_simple(root, "="));
        }
    }
    add_print(printer, print);
    guint32 first_line = symbol_at(symbols, 0).line;
    guint32 more_lines = symbol_last(symbols).line - first_line;
    Clause clause = {print, first_line, MIN(more_lines, G_MAXUINT16), printer->file,
                     printer->section};
    g_array_append_val(printer->clauses, clause);
}

static Prints *pack(GArray *entries, const GArray *clauses)
{
    entries_sort(entries);
    guint64 *sorted = (guint64 *)entries->data;
    size_t count = 0;
    for (size_t index = 0; index < entries->len; index++) {
        if (count == 0 || sorted[index] >> 32 != sorted[count - 1] >> 32) {
            sorted[count++] = sorted[index];
        }
    }
    Prints *prints = g_new(Prints, 1);
    *prints = (Prints){
        .count = count,
        .hashes = g_new(guint32, count),
        .origins = g_new(guint16, count),
        .clause_count = clauses->len,
        .clauses = g_memdup2(clauses->data, clauses->len * sizeof(Clause)),
    };
    for (size_t index = 0; index < count; index++) {
        prints->hashes[index] = sorted[index] >> 32;
        prints->origins[index] = (guint16)sorted[index];
    }
    return prints;
}

Prints *prints_take(const Bundle *files, const Language *language)
{
    g_autoptr(GArray) sources = symbols_read(files, language);
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(guint64));
    g_autoptr(GArray) clauses = g_array_new(FALSE, FALSE, sizeof(Clause));
    g_autofree Printer *printer = g_new0(Printer, 1);
    printer->entries = entries;
    printer->clauses = clauses;
    for (size_t index = 0; index < sources->len; index++) {
        const SymbolFile *source = &g_array_index(sources, SymbolFile, index);
        g_autoptr(GHashTable) histories = g_hash_table_new_full(NULL, NULL, NULL, g_free);
        printer->file = source->file;
        printer->section++;
        printer->histories = histories;
        if (source->file <= G_MAXUINT16) {
            clauses_visit(source, print_clause, printer);
        }
    }
    return pack(entries, clauses);
}

void prints_free(Prints *prints)
{
    if (prints) {
        g_free(prints->hashes);
        g_free(prints->origins);
        g_free(prints->clauses);
        g_free(prints);
    }
}

static int compare_hashes(const void *a, const void *b)
{
    guint32 first = *(const guint32 *)a;
    guint32 second = *(const guint32 *)b;
    return (first > second) - (first < second);
}

size_t prints_find(const Prints *prints, guint32 hash)
{
    if (prints->count == 0) {
        return 0;
    }
    const guint32 *found =
        bsearch(&hash, prints->hashes, prints->count, sizeof hash, compare_hashes);
    return found ? (size_t)(found - prints->hashes) : prints->count;
}
