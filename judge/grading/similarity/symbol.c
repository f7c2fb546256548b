/*
 * The words and marks that mean something, in one table for all the languages. A word that is
 * reserved in one language but a likely variable in another is left out, so it can be renamed.
 */
#include "grading/similarity/symbol.h"

typedef struct {
    const char *spellings;
    SymbolKind kind;
    OperatorBinding binding;
    bool synonyms; /* all stand for the first */
} SpellingRow;

static const SpellingRow ROWS[] = {
    {"( [ {", SYMBOL_OPEN, BINDING_NONE, false},
    {") ] }", SYMBOL_CLOSE, BINDING_NONE, false},
    {", ;", SYMBOL_OPERATOR, BINDING_COMMA, false},
    {"= :=", SYMBOL_OPERATOR, BINDING_ASSIGNMENT, true},
    {"+= -= *= /= //= %= &= |= ^= <<= >>= =>", SYMBOL_OPERATOR, BINDING_ASSIGNMENT, false},
    {"? : ..", SYMBOL_OPERATOR, BINDING_CHOICE, false},
    {"|| or", SYMBOL_OPERATOR, BINDING_OR, true},
    {"&& and", SYMBOL_OPERATOR, BINDING_AND, true},
    {"== ===", SYMBOL_OPERATOR, BINDING_COMPARISON, true},
    {"!= !==", SYMBOL_OPERATOR, BINDING_COMPARISON, true},
    {"< <= > >= in", SYMBOL_OPERATOR, BINDING_COMPARISON, false},
    {"& | ^ << >>", SYMBOL_OPERATOR, BINDING_BITS, false},
    {"+ -", SYMBOL_OPERATOR, BINDING_SUM, false},
    {"* / // % **", SYMBOL_OPERATOR, BINDING_PRODUCT, false},
    {"! not", SYMBOL_OPERATOR, BINDING_PREFIX, true},
    {"~ ++ -- ... @", SYMBOL_OPERATOR, BINDING_PREFIX, false},
    {". -> ::", SYMBOL_OPERATOR, BINDING_MEMBER, true},
    {"if elif", SYMBOL_KEYWORD, BINDING_NONE, true},
    {"else do try", SYMBOL_KEYWORD, BINDING_NONE, true},
    {"import using package", SYMBOL_KEYWORD, BINDING_NONE, true},
    {"for while switch case return break continue goto throw raise catch except new delete yield "
     "await assert lambda with as",
     SYMBOL_KEYWORD, BINDING_NONE, false},
    {"1 true True", SYMBOL_ATOM, BINDING_NONE, true},
    {"0 false False NULL nullptr null None nil", SYMBOL_ATOM, BINDING_NONE, true},
    {"int long short char unsigned signed float double bool boolean void auto size_t int32_t "
     "int64_t uint32_t uint64_t string String Integer Long i32 i64 u32 u64 usize f64 int32 int64 "
     "uint64 float64 vector Vec ArrayList",
     SYMBOL_TYPE, BINDING_NONE, true},
};

/* Several times the number of spellings, so that a search soon meets a free slot. */
enum { SLOT_COUNT = 1024 };

typedef struct {
    guint32 code;
    Symbol symbol;
} SpellingSlot;

static SpellingSlot *find_slot(SpellingSlot *slots, guint32 code)
{
    size_t index = code % SLOT_COUNT;
    while (slots[index].code != 0 && slots[index].code != code) {
        index = (index + 1) % SLOT_COUNT;
    }
    return &slots[index];
}

static gpointer fill_slots(gpointer slots)
{
    for (const SpellingRow *row = ROWS; row < ROWS + G_N_ELEMENTS(ROWS); row++) {
        g_auto(GStrv) words = g_strsplit(row->spellings, " ", -1);
        for (char **word = words; *word; word++) {
            const char *usual = row->synonyms ? words[0] : *word;
            guint32 code = symbol_code(*word, strlen(*word));
            Symbol symbol = {symbol_code(usual, strlen(usual)), .kind = row->kind,
                             .binding = row->binding};
            *find_slot(slots, code) = (SpellingSlot){code, symbol};
        }
    }
    return slots;
}

Symbol symbol_spelt(const char *text, size_t length)
{
    static SpellingSlot slots[SLOT_COUNT];
    static GOnce once = G_ONCE_INIT;
    guint32 code = symbol_code(text, length);
    const SpellingSlot *slot = find_slot(g_once(&once, fill_slots, slots), code);
    return slot->code != 0 ? slot->symbol : (Symbol){code, .kind = SYMBOL_NAME};
}
