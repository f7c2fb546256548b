#include "engine/check/foreign_result.h"

#include <math.h>

#include "base/pattern.h"
#include "base/yaml/setting.h"

/* From testlib.h. The other protocols use the first two alike. */
enum {
    STATUS_ACCEPTS = 0,
    STATUS_WRONG = 1,
    STATUS_MALFORMED = 2,
    STATUS_DIRT = 4,
    STATUS_POINTS = 7,
    STATUS_EARLY_END = 8,
};

static const Range SHARE = {0, 1, "a number from 0 to 1"};

bool foreign_result_is_printed(Protocol protocol)
{
    return protocol == PROTOCOL_CMS || protocol == PROTOCOL_PEG;
}

bool foreign_result_may_accept(const BoxResult *result)
{
    return box_result_exited(result, STATUS_ACCEPTS) || box_result_exited(result, STATUS_POINTS);
}

static bool fail(CheckerEnd end, GError **error)
{
    return error_system(error, "failed, with status %d", end.status);
}

static void accept_with(CheckResult *check_result, AwardKind kind, double value)
{
    check_result->accepted = true;
    check_result->award = (Award){kind, value};
}

static bool read_points(CheckerEnd end, double *points, GError **error)
{
    const char *word = strstr(end.log, "points ");
    const char *number = word ? word + strlen("points ") : end.log;
    char *after = NULL;
    *points = g_ascii_strtod(number, &after);
    if (after == number || !isfinite(*points)) {
        return error_system(error, "exited with status 7, but gave no points");
    }
    return true;
}

static bool read_fraction(CheckerEnd end, CheckResult *check_result, GError **error)
{
    g_autoptr(Pattern) pattern =
        pattern_compile("^partial (\\d+)/(\\d+)$", PATTERN_MULTILINE, NULL);
    g_autoptr(PatternMatch) match = pattern_find(pattern, end.log, -1);
    g_autofree char *above = match ? pattern_match_group(match, 1) : NULL;
    g_autofree char *below = match ? pattern_match_group(match, 2) : NULL;
    double share = match ? g_ascii_strtod(above, NULL) / g_ascii_strtod(below, NULL) : NAN;
    if (isnan(share) || share > 1) {
        return error_system(error, "exited with status 7, but gave no fraction from 0 to 1");
    }
    accept_with(check_result, AWARD_SHARE, share);
    return true;
}

static bool read_testlib(Protocol protocol, CheckerEnd end, CheckResult *check_result,
                         GError **error)
{
    int status = end.status;
    /* The status of a "partially correct" is the grade itself, so it may look like any other. */
    if (g_str_has_prefix(end.log, "partially correct") || status == STATUS_WRONG ||
        status == STATUS_MALFORMED || status == STATUS_DIRT || status == STATUS_EARLY_END) {
        return true;
    }
    if (status != STATUS_POINTS) {
        check_result->accepted = status == STATUS_ACCEPTS;
        return check_result->accepted || fail(end, error);
    }
    if (protocol == PROTOCOL_COCI) {
        return read_fraction(end, check_result, error);
    }
    double points = 0;
    if (!read_points(end, &points, error)) {
        return false;
    }
    if (points > 0 || (points == 0 && protocol == PROTOCOL_DMOJ_TESTLIB)) {
        accept_with(check_result, AWARD_POINTS, points);
    }
    return true;
}

static bool read_cms(CheckerEnd end, CheckResult *check_result, GError **error)
{
    if (end.status != STATUS_ACCEPTS) {
        return fail(end, error);
    }
    g_autofree char *line = g_strstrip(g_strndup(end.printed, strcspn(end.printed, "\n")));
    double share = 0;
    if (!setting_parse_number(line, SHARE, &share)) {
        return error_system(error, "printed \"%.40s\" as the score, not %s", line, SHARE.wanted);
    }
    if (share > 0) {
        accept_with(check_result, share < 1 ? AWARD_SHARE : AWARD_NONE, share);
    }
    return true;
}

static bool read_dmoj(CheckerEnd end, CheckResult *check_result, GError **error)
{
    check_result->accepted = end.status == STATUS_ACCEPTS;
    return check_result->accepted || end.status == STATUS_WRONG || fail(end, error);
}

/* The first two lines in a row whose quotient is a positive number overrule the status. */
static bool read_peg(CheckerEnd end, CheckResult *check_result, GError **error)
{
    static const Range ANY = {-1e18, 1e18, "a number"};
    if (!read_dmoj(end, check_result, error)) {
        return false;
    }
    g_auto(GStrv) lines = pattern_split("[ \\t]*\\n[ \\t]*", 0, end.printed);
    for (char **line = lines; line[0] && line[1]; line++) {
        double points = 0;
        double most = 0;
        if (setting_parse_number(line[0], ANY, &points) &&
            setting_parse_number(line[1], ANY, &most) && most != 0 && points / most > 0) {
            accept_with(check_result, AWARD_SHARE, points / most);
            return points / most <= 1 || error_system(error, "gave %g of %g points", points, most);
        }
    }
    return true;
}

bool foreign_result_read(Protocol protocol, CheckerEnd end, CheckResult *check_result,
                         GError **error)
{
    /* Python ends with the status of a rejection when it has an exception. */
    if (end.status == STATUS_WRONG &&
        strstr(end.log, "Traceback (most recent call last):\n  File")) {
        return error_system(error, "failed with an exception");
    }
    switch (protocol) {
    case PROTOCOL_CMS:
        return read_cms(end, check_result, error);
    case PROTOCOL_DMOJ:
        return read_dmoj(end, check_result, error);
    case PROTOCOL_PEG:
        return read_peg(end, check_result, error);
    case PROTOCOL_HUSTOJ:
        check_result->accepted = end.status == STATUS_ACCEPTS;
        return true;
    default:
        return read_testlib(protocol, end, check_result, error);
    }
}
