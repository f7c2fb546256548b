#include "problem/description/links.h"

#include "base/pattern.h"
#include "problem/description/kinds/operations.h"

#define LINK                                                               \
    "\\A(?:len\\(\\s*(?<measured>\\w+)\\s*\\)|(?<name>[A-Za-z_]\\w*))\\s*" \
    "(?:(?<sign>[-+])\\s*(?<offset>\\d{1,18}))?\\z"

/* An end of an interval: `offset` more than what `link` follows, or else `offset` itself. */
typedef struct {
    unsigned parameter;
    bool is_length;
    long double offset;
} IntervalEnd;

static bool has_length(const Parameter *parameter)
{
    return parameter->type->element || parameter_is_string(parameter);
}

static bool can_follow(const Parameter *followed, BoundLink link)
{
    return followed->type &&
           (link.is_length ? has_length(followed) : operations_of(followed)->is_integer);
}

static Interval bounds_of(Parameter parameter, bool of_length)
{
    return of_length ? *parameter_lengths(&parameter) : parameter.range;
}

static bool follow(const Node *node, Description *description, size_t index, const char *name,
                   BoundLink *link, GError **error)
{
    for (size_t earlier = 0; earlier < index; earlier++) {
        const Parameter *followed = description_parameter(description, earlier);
        if (strcmp(followed->name, name) != 0) {
            continue;
        }
        if (!can_follow(followed, *link)) {
            return node_error(node, error, "%s %s", name,
                              link->is_length
                                  ? "has no length"
                                  : "is not a whole number; write len(NAME) for a length");
        }
        link->parameter = earlier + 1;
        return true;
    }
    return node_error(node, error, "a bound may name an earlier input, and %s is none", name);
}

static bool read_link(const Node *node, Description *description, size_t index, bool is_most,
                      BoundLink *link, GError **error)
{
    g_autoptr(Pattern) form = pattern_compile(LINK, 0, NULL);
    g_autoptr(PatternMatch) match = node->text ? pattern_find(form, node->text, -1) : NULL;
    if (!match) {
        return true;
    }
    g_autofree char *measured = pattern_match_named(match, "measured");
    g_autofree char *name = pattern_match_named(match, "name");
    g_autofree char *sign = pattern_match_named(match, "sign");
    g_autofree char *offset = pattern_match_named(match, "offset");
    link->is_length = measured != NULL;
    link->offset = offset ? g_ascii_strtoll(offset, NULL, 10) * (*sign == '-' ? -1 : 1) : 0;
    if (!follow(node, description, index, measured ?: name, link, error)) {
        return false;
    }
    Interval followed =
        bounds_of(*description_parameter(description, link->parameter - 1), link->is_length);
    link->extreme = (is_most ? followed.most : followed.least) + link->offset;
    return true;
}

static bool read_links(const Node *node, Description *description, size_t index,
                       IntervalLinks *links, GError **error)
{
    bool is_pair = node && node->kind == NODE_LIST && node_length(node) == 2;
    return !node || (read_link(is_pair ? node_item(node, 0) : node, description, index, false,
                               &links->least, error) &&
                     read_link(is_pair ? node_item(node, 1) : node, description, index, true,
                               &links->most, error));
}

static void mark_size(Description *description, BoundLink link)
{
    if (link.parameter > 0 && !link.is_length) {
        g_array_index(description->parameters, Parameter, link.parameter - 1).is_size = true;
    }
}

bool links_read(const Node *entry, Description *description, size_t index, GError **error)
{
    Parameter *parameter = &g_array_index(description->parameters, Parameter, index);
    bool is_graph = parameter->graph != GRAPH_NONE;
    const ValueType *scalar = parameter->type;
    while (scalar->element) {
        scalar = scalar->element;
    }
    /* Whatever is not read as a link is then refused as a number. */
    const Node *length = is_graph ? NULL : node_get(entry, "length");
    const Node *range = node_get(entry, is_graph ? "vertices" : "range");
    if (!read_links(length, description, index, &parameter->length_links, error) ||
        !read_links(scalar->operations->is_integer ? range : NULL, description, index,
                    &parameter->range_links, error)) {
        return false;
    }
    if (is_graph && parameter->range_links.least.parameter > 0) {
        return node_error(range, error, "vertices must begin with a number, as in [1, n]");
    }
    mark_size(description, parameter->length_links.least);
    mark_size(description, parameter->length_links.most);
    if (is_graph) {
        mark_size(description, parameter->range_links.most);
    }
    return true;
}

static IntervalEnd end_of(const Parameter *parameter, bool of_length, bool is_most)
{
    IntervalLinks links = of_length ? parameter->length_links : parameter->range_links;
    BoundLink link = is_most ? links.most : links.least;
    Interval plain = bounds_of(*parameter, of_length);
    if (link.parameter > 0) {
        return (IntervalEnd){link.parameter, link.is_length, link.offset};
    }
    return (IntervalEnd){.offset = is_most ? plain.most : plain.least};
}

/* With what it follows replaced by that one's own bound. */
static IntervalEnd widen(const Description *description, IntervalEnd end, bool upwards)
{
    IntervalEnd wider =
        end_of(description_parameter(description, end.parameter - 1), end.is_length, upwards);
    wider.offset += end.offset;
    return wider;
}

static bool never_exceeds(const Description *description, IntervalEnd low, IntervalEnd high)
{
    if (low.parameter == high.parameter) {
        return low.offset <= high.offset;
    }
    if (low.parameter > high.parameter) {
        return never_exceeds(description, widen(description, low, true), high);
    }
    return never_exceeds(description, low, widen(description, high, false));
}

bool links_check(const Node *entry, const Description *description, size_t index, GError **error)
{
    const Parameter *parameter = description_parameter(description, index);
    IntervalEnd most_length = end_of(parameter, true, true);
    IntervalEnd least = end_of(parameter, false, false);
    IntervalEnd most = end_of(parameter, false, true);
    if (!never_exceeds(description, end_of(parameter, true, false), most_length) ||
        !never_exceeds(description, least, most)) {
        return node_error(entry, error,
                          "for some values of the earlier inputs, no %s is within its bounds",
                          parameter->name);
    }
    if (!parameter->distinct || (least.parameter == 0 && most.parameter == 0)) {
        return true;
    }
    bool is_in_array = parameter->type->element->element != NULL;
    IntervalEnd last =
        is_in_array ? (IntervalEnd){.offset = parameter->word_length.most} : most_length;
    last.offset += least.offset - 1;
    if (least.parameter > 0 || !never_exceeds(description, last, most)) {
        return node_error(entry, error, "the range of %s may have too few numbers to be distinct",
                          parameter->name);
    }
    return true;
}

bool links_are_valid(const Description *description, size_t index)
{
    const Parameter *own = description_parameter(description, index);
    const BoundLink links[] = {own->length_links.least, own->length_links.most,
                               own->range_links.least, own->range_links.most};
    for (const BoundLink *link = links; link < links + G_N_ELEMENTS(links); link++) {
        if (link->parameter > index ||
            (link->parameter > 0 &&
             !can_follow(description_parameter(description, link->parameter - 1), *link))) {
            return false;
        }
    }
    return true;
}

bool links_are_in(const Description *description)
{
    for (size_t index = 0; index < description->parameters->len; index++) {
        const Parameter *each = description_parameter(description, index);
        if (each->length_links.least.parameter > 0 || each->length_links.most.parameter > 0 ||
            each->range_links.least.parameter > 0 || each->range_links.most.parameter > 0) {
            return true;
        }
    }
    return false;
}

static long double value_of(const Description *description, BoundLink link,
                            const InputValue *earlier)
{
    const Parameter *followed = description_parameter(description, link.parameter - 1);
    const InputValue *value = &earlier[link.parameter - 1];
    if (!link.is_length) {
        return value->number + link.offset;
    }
    if (!followed->type->element) {
        return g_ref_string_length(value->string) + link.offset;
    }
    return (followed->type->kind == TYPE_GRID ? value->rows : value->columns) + link.offset;
}

/* Where narrowing has left nothing between the two, the link wins. */
static void resolve(const Description *description, IntervalLinks links, const InputValue *earlier,
                    Interval *bounds)
{
    Interval linked = {-INFINITY, INFINITY};
    if (links.least.parameter > 0) {
        linked.least = value_of(description, links.least, earlier);
    }
    if (links.most.parameter > 0) {
        linked.most = value_of(description, links.most, earlier);
    }
    *bounds =
        (Interval){interval_clamp(linked, bounds->least), interval_clamp(linked, bounds->most)};
}

Parameter links_resolve(const Description *description, size_t index, const InputValue *earlier)
{
    Parameter parameter = *description_parameter(description, index);
    resolve(description, parameter.length_links, earlier, parameter_lengths(&parameter));
    resolve(description, parameter.range_links, earlier, &parameter.range);
    return parameter;
}
