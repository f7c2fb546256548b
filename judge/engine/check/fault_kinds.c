#include "engine/check/fault_kinds.h"

#include "base/pattern.h"

#define OUTSIDE \
    "An index or a pointer went outside its array. Indices run from 0 to the length - 1."

/* The first that fits is taken. */
static const FaultKind KINDS[] = {
    {FAULT_STACK_OVERFLOW, " RecursionError StackOverflowError ",
     "^stack.overflow|Maximum call stack",
     "The stack ran out: a recursion never stops or goes too deep, or a local array is too large."},
    {"unusable result", "",
     "^the function did not set |^(the function|\\w+) returned (rows |NULL |.* is expected)",
     "Every path through the function must return a value of the type in its signature."},
    {"hidden method", "", "^the method \\w+ is hidden",
     "An object cannot have a field and a method of one name. Give the field another."},
    {"early exit", "", "^the code called exit",
     "A function must return its result, and not end the program."},
    {"grid too narrow", "", "^the function declares its grid",
     "A row must have room for the most columns that the statement allows."},
    {FAULT_UNINITIALISED, "", "^" FAULT_UNINITIALISED "$",
     "The result depends on a variable, or on memory from malloc or new, that was never given a "
     "value."},
    {"memory leak", "", "^detected memory leaks",
     "Memory that was allocated here was never freed, and nothing points to it any more."},
    {"use after free", "", "use-after-free",
     "The program used memory after it had been freed or reallocated."},
    {"use after scope", "", "stack-use-after-",
     "The program used a local variable after its block had ended."},
    {"double free", "", "double-free", "The same memory was freed twice."},
    {"invalid free", "", "not malloc\\(\\)-ed|alloc-dealloc-mismatch|new-delete-type",
     "The program freed memory that was not allocated in the matching way."},
    {"overlapping copy", "", "-param-overlap", "The source and the target of a copy overlap."},
    {"invalid size", "", "negative-size|allocation size|calloc parameters|variable length array",
     "The size of an array, a copy or an allocation is negative, zero or far too large."},
    {"null dereference", " NullPointerException ",
     "null pointer|zero page|nil pointer|'NoneType'|propert.* of (undefined|null)",
     "The program used a pointer or a value that refers to nothing."},
    {"out-of-bounds write", "", "(?s)-buffer-(over|under)flow.*\\nWRITE", OUTSIDE},
    {"out-of-bounds read", "", "(?s)-buffer-(over|under)flow.*\\nREAD", OUTSIDE},
    {"out-of-bounds access",
     " IndexError ArrayIndexOutOfBoundsException IndexOutOfBoundsException "
     "StringIndexOutOfBoundsException std::out_of_range ",
     "out of bounds|index out of range|^Assertion '__(n|pos) <=? ", OUTSIDE},
    {"empty container", " NoSuchElementException EmptyStackException StopIteration ",
     "^Assertion '!(this->)?empty", "The program asked for an element where none was left."},
    {"division by zero", " ZeroDivisionError ", "divi(sion|de) by zero|/ by zero|^FPE",
     "The program divided by zero, or took a remainder by zero."},
    {"integer overflow", " OverflowError ", "integer overflow|cannot be represented|with overflow",
     "A result does not fit its type. A wider one, such as long long, may hold it."},
    {"invalid shift", "", "shift exponent|left shift of",
     "A shift is by a negative or too large a number of bits, or of a negative number."},
    {"missing return", "", "without returning a value",
     "A function that must return a value ended without one."},
    {"invalid memory access", "", "^(SEGV|BUS)|misaligned address|^unknown-crash",
     "The program used an address that is not its own: an unset pointer, or an index far outside."},
    {"failed assertion", " AssertionError ", "^Assertion ",
     "A condition that it asserts is false."},
    {"abort", "", "^ABRT", "The program called abort."},
    {"missing key", " KeyError ", NULL, "The program looked up a key that is not there."},
    {"unknown name", " NameError UnboundLocalError ReferenceError ", NULL,
     "The program used a name that has no value at that point."},
    {"wrong type", " TypeError AttributeError ClassCastException ", NULL,
     "A value is not of the type that this operation needs."},
    {"early end", " SystemExit ", NULL, "The code called exit, which ends the whole program."},
    {"end of input", " EOFError ", NULL, "The program read more than the input holds."},
    {"unsuitable value",
     " ValueError RangeError NumberFormatException InputMismatchException ArithmeticException "
     "NegativeArraySizeException IllegalArgumentException std::invalid_argument std::length_error ",
     NULL, "An operation was given a value that it cannot take, as when the input is misread."},
    {"out of memory", " MemoryError OutOfMemoryError std::bad_alloc ", NULL,
     "The program asked for more memory than the limit."},
};

static bool lists(const FaultKind *kind, const char *name)
{
    g_autofree char *spaced = g_strconcat(" ", name, " ", NULL);
    return *name && !strchr(name, ' ') && strstr(kind->names, spaced);
}

const FaultKind *fault_kinds_find(const char *name, const char *detail)
{
    for (const FaultKind *kind = KINDS; kind < KINDS + G_N_ELEMENTS(KINDS); kind++) {
        if (lists(kind, name) ||
            (kind->pattern && pattern_matches(kind->pattern, PATTERN_UNICODE, detail))) {
            return kind;
        }
    }
    return NULL;
}

bool fault_kinds_has_name(const char *name)
{
    for (const FaultKind *kind = KINDS; kind < KINDS + G_N_ELEMENTS(KINDS); kind++) {
        if (lists(kind, name) || strcmp(kind->kind, name) == 0) {
            return true;
        }
    }
    return strcmp(name, "panic") == 0;
}

bool fault_kinds_is_recursion(const char *name, const char *detail)
{
    return strcmp(name, FAULT_STACK_OVERFLOW) == 0 || fault_kinds_find(name, detail) == KINDS;
}
