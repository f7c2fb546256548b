#include "authoring/verify/verify_json.h"

#include "report/explain/explain_json.h"
#include "report/json.h"

static json_t *from_example_timing(const ExampleTiming *timing)
{
    if (!timing->example) {
        return json_null();
    }
    return json_pack("{so sf sb sb}", "submission", json_from_text(timing->example->name), "cpu_ms",
                     timing->cpu_ms, "stopped", timing->stopped, "remembered",
                     timing->is_remembered);
}

static json_t *from_time_limit(const Verification *verification)
{
    static const char *const SOURCES[] = {
        [TIME_LIMIT_STORED] = "stored",
        [TIME_LIMIT_DERIVED] = "derived",
        [TIME_LIMIT_DEFAULT] = "default",
    };
    const Problem *problem = verification->problem;
    if (!problem || problem->limits.source == TIME_LIMIT_UNKNOWN) {
        return json_null();
    }
    return json_pack("{sf ss sb so so}", "cpu_ms", problem->limits.seconds * 1000, "source",
                     SOURCES[problem->limits.source], "remembered",
                     verification->limit_is_remembered, "slowest_accepted",
                     from_example_timing(&verification->slowest_accepted), "fastest_too_slow",
                     from_example_timing(&verification->fastest_too_slow));
}

static json_t *from_survivor(const Survivor *survivor)
{
    const Mutant *mutant = &survivor->mutant;
    g_autofree char *original = g_strndup(mutant->start, mutant->length);
    g_autofree char *source = mutant_show_line(mutant);
    return json_pack("{so si so ss so so}", "file", json_from_text(mutant->file->name), "line",
                     (int)mutant_line_number(mutant), "from", json_from_text(original), "to",
                     mutant->replacement, "source", json_from_text(source), "counterexample",
                     survivor->counterexample ? explain_json_run(survivor->counterexample)
                                              : json_null());
}

static json_t *from_mutation(const MutationResult *mutation)
{
    json_t *survivors = json_array();
    for (size_t index = 0; index < mutation->survivors->len; index++) {
        json_array_append_new(survivors,
                              from_survivor(&g_array_index(mutation->survivors, Survivor, index)));
    }
    return json_pack("{so si si so}", "solver", json_from_text(mutation->solver->path), "mutants",
                     (int)mutation->compiled, "caught",
                     (int)(mutation->compiled - mutation->survivors->len), "survivors", survivors);
}

json_t *verify_json_findings(const Verification *verification, bool strict)
{
    static const char *const KEYS[] = {"errors", "warnings", "skipped"};
    json_t *line = json_new_line("findings");
    json_object_set_new(line, "problem", json_from_text(verification->name));
    json_object_set_new(line, "path", json_from_text(verification->shown_folder));
    json_object_set_new(line, "passed", json_boolean(verification_passes(verification, strict)));
    for (FindingKind kind = 0; kind < FINDING_KINDS; kind++) {
        json_object_set_new(line, KEYS[kind], json_from_texts(verification->findings.lists[kind]));
    }
    json_object_set_new(line, "time_limit", from_time_limit(verification));
    if (verification->mutation) {
        json_object_set_new(line, "mutation", from_mutation(verification->mutation));
    }
    return line;
}

void verify_json_write(FILE *stream, const Verification *verification, bool strict)
{
    for (size_t index = 0; index < verification->checked->len; index++) {
        const CheckedExample *checked = verification_example(verification, index);
        json_t *line = json_from_verdict(checked->verdict);
        json_object_set_new(line, "expected", json_from_text(checked->example->expected));
        json_object_set_new(line, "as_expected", json_boolean(!checked->mismatch));
        json_object_set_new(line, "mismatch", json_from_text(checked->mismatch));
        json_write_line(stream, line);
    }
    json_write_line(stream, verify_json_findings(verification, strict));
}
