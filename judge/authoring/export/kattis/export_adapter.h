/*
 * Checkers, interactors and input validators that follow another protocol than Kattis's. Each is
 * exported with a `build` script, and a `run` script that translates.
 */
#pragma once

#include "authoring/export/kattis/kattis_package.h"

/* Whether the problem's checker or interactor is such a one. */
bool export_adapter_is_needed(const Problem *problem);

/* Sets `adapter_gives_scores`. Otherwise, anything short of the full score is rejected. */
void export_adapter_choose_scores(KattisPackage *package);

/* The files of the one output validator, or of an input validator. Each may refuse the problem. */
Bundle *export_adapter_make_output_validator(const KattisPackage *package, GError **error);
Bundle *export_adapter_make_input_validator(const KattisPackage *package, const Tool *validator,
                                            GError **error);

/* The output validator's arguments for `test`. */
json_t *export_adapter_arguments(const KattisPackage *package, const Test *test);
