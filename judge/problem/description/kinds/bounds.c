#include "problem/description/kinds/bounds.h"

#include <stdlib.h>

static bool parse_end(const Node *node, Interval widest, bool whole, long double *end)
{
    /* strtold would take hexadecimal. */
    if (!node->text || strpbrk(node->text, "xX")) {
        return false;
    }
    char *rest = NULL;
    *end = strtold(node->text, &rest);
    if (rest == node->text || *rest || !interval_contains(widest, *end)) {
        return false;
    }
    return !whole || *end == floorl(*end);
}

static bool read_end(const Node *node, BoundLink link, Interval widest, bool whole,
                     long double *end)
{
    if (link.parameter == 0) {
        return parse_end(node, widest, whole, end);
    }
    *end = link.extreme;
    return interval_contains(widest, *end);
}

static bool read_interval(const Node *entry, const char *key, Interval widest, bool whole,
                          IntervalLinks links, Interval *bounds, GError **error)
{
    const Node *node = node_get(entry, key);
    if (!node) {
        return node_error(entry, error, "%s needs \"%s: [least, most]\"",
                          node_get(entry, "name")->text, key);
    }
    bool is_pair = node->kind == NODE_LIST && node_length(node) == 2;
    const Node *least = is_pair ? node_item(node, 0) : node;
    const Node *most = is_pair ? node_item(node, 1) : node;
    if (!read_end(least, links.least, widest, whole, &bounds->least) ||
        !read_end(most, links.most, widest, whole, &bounds->most)) {
        return node_error(node, error, "%s must be [least, most], two %s from %.0Lf to %.0Lf", key,
                          whole ? "whole numbers" : "numbers", widest.least, widest.most);
    }
    if (bounds->least > bounds->most) {
        return node_error(node, error, "%s must be [least, most], with the smaller one first", key);
    }
    return true;
}

bool bounds_read_integers(const Node *entry, const char *key, Interval widest, Interval *bounds,
                          GError **error)
{
    return read_interval(entry, key, widest, true, (IntervalLinks){0}, bounds, error);
}

bool bounds_read_linked(const Node *entry, const char *key, Interval widest, IntervalLinks links,
                        Interval *bounds, GError **error)
{
    return read_interval(entry, key, widest, true, links, bounds, error);
}

bool bounds_read_reals(const Node *entry, const char *key, Interval widest, Interval *bounds,
                       GError **error)
{
    return read_interval(entry, key, widest, false, (IntervalLinks){0}, bounds, error);
}
