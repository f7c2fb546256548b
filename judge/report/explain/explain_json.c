#include "report/explain/explain_json.h"

#include "report/json.h"

/* The input is given whole, to be run again; of a flood of output the start is enough. */
enum { MAX_OUTPUT_BYTES = 1024 * 1024 };

static json_t *from_bytes(GBytes *bytes, size_t most)
{
    size_t size = 0;
    const char *data = bytes ? g_bytes_get_data(bytes, &size) : NULL;
    g_autofree char *text = g_utf8_make_valid(data ?: "", (gssize)MIN(size, most));
    return json_from_text(text);
}

json_t *explain_json_run(const RecordedRun *run)
{
    const Outcome *outcome = &run->outcome;
    g_autofree char *message = outcome_message(outcome, NULL);
    return json_pack("{ss* so so so ss so so so}", "dialogue", outcome->dialogue, "input",
                     from_bytes(run->input, G_MAXSSIZE), "expected",
                     from_bytes(run->expected, MAX_OUTPUT_BYTES), "actual",
                     from_bytes(run->actual, MAX_OUTPUT_BYTES), "verdict",
                     verdict_code_name(outcome->code), "message", json_from_text(message),
                     "judge_message", json_from_text(outcome->judge_message), "test",
                     run->test ? json_from_text(run->test->name) : json_null());
}

static json_t *from_fault(const Fault *fault)
{
    return json_pack("{so so so so so so}", "kind", json_from_text(fault->kind), "file",
                     fault->file ? json_from_text(fault->file) : json_null(), "line",
                     fault->file ? json_integer(fault->line) : json_null(), "source",
                     json_from_text(fault->source), "message", json_from_text(fault->words),
                     "detail", json_from_text(fault->detail));
}

static json_t *from_curve(const Curve *curve)
{
    json_t *points = json_array();
    for (size_t index = 0; index < curve->points->len; index++) {
        CurvePoint point = g_array_index(curve->points, CurvePoint, index);
        json_array_append_new(points, json_pack("{so sf sb}", "size", json_from_number(point.size),
                                                "cpu_ms", point.cpu_ms, "stopped", point.stopped));
    }
    return json_pack("{ss so so}", "class", curve_class_name(curve->fit.class), "exponent",
                     json_from_number(round(curve->fit.exponent * 100) / 100), "points", points);
}

static json_t *from_growth(const Growth *growth)
{
    json_t *object = from_curve(&growth->own);
    json_object_set_new(object, "size", json_from_text(growth->measure));
    json_object_set_new(object, "reference",
                        growth->solver.points ? from_curve(&growth->solver) : json_null());
    return object;
}

static json_t *from_unit_failure(const TestVerdict *failure)
{
    g_autofree char *message = outcome_message(failure->outcome, NULL);
    return json_pack("{so so so so}", "name", json_from_text(failure->test->name), "file",
                     json_from_text(failure->test->unit.file), "message", json_from_text(message),
                     "judge_message", json_from_text(failure->outcome->judge_message));
}

json_t *explain_json(const Explanation *explanation)
{
    const RecordedRun *run = explanation->counterexample;
    const TestVerdict *failure = explanation->unit_failure;
    return json_pack("{so* so* so* so* so}", "counterexample", run ? explain_json_run(run) : NULL,
                     "unit_test", failure ? from_unit_failure(failure) : NULL, "crash",
                     explanation->fault ? from_fault(explanation->fault) : NULL, "growth",
                     explanation->growth ? from_growth(explanation->growth) : NULL, "notes",
                     json_from_texts(explanation->notes));
}
