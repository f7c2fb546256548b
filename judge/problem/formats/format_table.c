#include "problem/formats/format_table.h"

#include "base/file.h"
#include "base/words.h"
#include "base/yaml/settings_name.h"
#include "problem/formats/classroom/classroom.h"
#include "problem/formats/cms/cms.h"
#include "problem/formats/coderunner/coderunner.h"
#include "problem/formats/dmoj/dmoj.h"
#include "problem/formats/exercism/exercism.h"
#include "problem/formats/fps/fps.h"
#include "problem/formats/kattis/kattis.h"
#include "problem/formats/plain/plain_folder.h"
#include "problem/formats/polygon/polygon.h"
#include "problem/formats/tps/tps.h"

/* The first row that recognises a folder counts. The last is for all other folders too. */
static const ProblemFormat FORMATS[] = {
    {
        .marker_files = WORDS("problem.yaml"),
        .recognises = kattis_is_2025,
        .may_lie_beside_contest = true,
        .load = kattis_load,
        .rules.name = "Kattis 2025-09",
        .rules.shows_sample_out_file = true,
        .rules.has_per_test_settings = true,
        .rules.has_generators_yaml = true,
        .rules.group_rules = GROUP_RULES_2025,
        .rules.output_validator_folder = "output_validator",
        .rules.expects_input_validator = true,
        .rules.accepted_margin = 2,
        .rules.too_slow_margin = 1.5,
        .rules.margins_apply_to_stored_limit = true,
        .rules.statement_folder = "statement",
        .rules.statement_extension = "md",
        .rules.required_metadata = WORDS("name", "uuid"),
    },
    {
        .marker_files = WORDS("problem.xml"),
        .recognises = polygon_recognises,
        .load = polygon_load,
        .rules.name = "Polygon",
        .rules.is_foreign = true,
        .rules.expects_input_validator = true,
        .rules.statement_languages_in = "statements",
    },
    {
        .marker_files = WORDS("problem.yaml"),
        .marker_folders = WORDS("data/secret", "data/sample"),
        .may_lie_beside_contest = true,
        .load = kattis_load,
        .rules.name = "Kattis legacy",
        .rules.has_generators_yaml = true,
        .rules.group_rules = GROUP_RULES_LEGACY,
        .rules.hides_groups_by_default = true,
        .rules.output_validator_folder = "output_validators",
        .rules.output_validator_must_be_declared = true,
        .rules.expects_input_validator = true,
        .rules.accepted_margin = 5,
        .rules.too_slow_margin = 2,
        .rules.statement_folder = "problem_statement",
        .rules.statement_extension = "tex",
    },
    {
        .marker_files = WORDS("init.yml"),
        .recognises = dmoj_recognises,
        .has_ambiguous_marker = true,
        .load = dmoj_load,
        .rules.name = "DMOJ",
        .rules.is_foreign = true,
    },
    {
        .marker_files = WORDS("task.yaml"),
        .recognises = cms_recognises,
        .has_ambiguous_marker = true,
        .load = cms_load,
        .rules.name = "CMS",
        .rules.is_foreign = true,
        .rules.other_statement_folder = "testo",
        .rules.attachments_folder = "att",
    },
    {
        .marker_files = WORDS("problem.json"),
        .recognises = tps_recognises,
        .has_ambiguous_marker = true,
        .load = tps_load,
        .rules.name = "TPS",
        .rules.is_foreign = true,
        .rules.other_statement_folder = "statements",
    },
    {
        .marker_files = WORDS(CODERUNNER_FILE),
        .names_file = xml_bank_names_moodle,
        .load = coderunner_load,
        .rules.name = "CodeRunner",
        .rules.is_foreign = true,
    },
    {
        .marker_files = WORDS(FPS_FILE),
        .names_file = xml_bank_names_fps,
        .load = fps_load,
        .rules.name = "FPS",
        .rules.is_foreign = true,
    },
    {
        .marker_files = WORDS(EXERCISM_CONFIG),
        .convert = exercism_convert,
    },
    {
        .marker_files = WORDS(CLASSROOM_JSON, CLASSROOM_WORKFLOW),
        .recognises = classroom_recognises,
        .convert = classroom_convert,
    },
    {
        .marker_files = WORDS("domjudge-problem.ini", "judge.yaml", ".timelimit"),
        .load = plain_folder_load,
        .rules.name = "plain folder",
        .rules.has_free_test_layout = true,
        .rules.sorts_tests_naturally = true,
        .rules.out_file_is_answer = true,
        .rules.has_per_test_settings = true,
        .rules.refuses_unknown_test_keys = true,
        .rules.group_rules = GROUP_RULES_PLAIN,
        .rules.output_validator_folder = "output_validator",
    },
};

static const ProblemFormat *const FALLBACK = &FORMATS[G_N_ELEMENTS(FORMATS) - 1];

static bool holds_any(const char *folder, const char *const *names, GFileTest test)
{
    for (const char *const *name = names; name && *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        if (g_file_test(path, test)) {
            return true;
        }
    }
    return false;
}

static bool holds_problems(const char *folder, int depth)
{
    g_auto(GStrv) names = depth > 0 ? file_list(folder, NULL) : NULL;
    for (char **name = names; name && *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        if (holds_any(path, WORDS("judge.yaml", "problem.yaml"), G_FILE_TEST_EXISTS) ||
            holds_problems(path, depth - 1)) {
            return true;
        }
    }
    return false;
}

/* A course's repository may have another system's marker at its top, and problems below. */
static bool has_marker(const ProblemFormat *format, const char *folder)
{
    if (format->names_file && format->names_file(folder)) {
        return true;
    }
    if (!holds_any(folder, format->marker_files, G_FILE_TEST_EXISTS)) {
        return holds_any(folder, format->marker_folders, G_FILE_TEST_EXISTS);
    }
    if (format->has_ambiguous_marker) {
        return format->recognises(folder);
    }
    if (!format->convert) {
        return true;
    }
    return (!format->recognises || format->recognises(folder)) && !holds_problems(folder, 2);
}

const ProblemFormat *format_table_plain(void)
{
    return FALLBACK;
}

const char *format_table_find_marker(const ProblemFormat *format, const char *folder)
{
    const char *const *name = format->marker_files;
    while (name[1] && !holds_any(folder, WORDS(*name), G_FILE_TEST_EXISTS)) {
        name++;
    }
    return *name;
}

const ProblemFormat *format_table_recognise(const char *folder)
{
    for (const ProblemFormat *format = FORMATS; format < FALLBACK; format++) {
        if (has_marker(format, folder) && (!format->recognises || format->recognises(folder))) {
            return format;
        }
    }
    return FALLBACK;
}

bool format_table_has_marker(const char *folder)
{
    for (const ProblemFormat *format = FORMATS; format <= FALLBACK; format++) {
        if (has_marker(format, folder)) {
            return true;
        }
    }
    return false;
}

bool format_table_may_lie_beside_contest(const char *folder)
{
    for (const ProblemFormat *format = FORMATS; format <= FALLBACK; format++) {
        if (format->may_lie_beside_contest && has_marker(format, folder)) {
            return true;
        }
    }
    return false;
}

/* A hidden file is left out, since timelimit.txt may be prose and not a misnamed .timelimit. */
static bool check_marker_names(const ProblemFormat *format, const char *folder, GError **error)
{
    for (const char *const *name = format->marker_files; name && *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        if (**name != '.' && !format->has_ambiguous_marker && !settings_name_check(path, error)) {
            return false;
        }
    }
    return true;
}

bool format_table_has_misnamed_marker(const char *folder)
{
    for (const ProblemFormat *format = FORMATS; format <= FALLBACK; format++) {
        if (!check_marker_names(format, folder, NULL)) {
            return true;
        }
    }
    return false;
}

bool format_table_check_marker_names(const char *folder, GError **error)
{
    /* A package's own marker file leaves no doubt about its format. */
    for (const ProblemFormat *format = FORMATS; format < FALLBACK; format++) {
        if (!format->convert && holds_any(folder, format->marker_files, G_FILE_TEST_IS_REGULAR) &&
            has_marker(format, folder)) {
            return true;
        }
    }
    for (const ProblemFormat *format = FORMATS; format < FALLBACK; format++) {
        if (!check_marker_names(format, folder, error)) {
            return false;
        }
    }
    return true;
}

GStrv format_table_marker_files(void)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (const ProblemFormat *format = FORMATS; format <= FALLBACK; format++) {
        if (format->marker_files) {
            g_strv_builder_addv(names, (const char **)format->marker_files);
        }
    }
    return g_strv_builder_end(names);
}
