/* What DOMjudge cannot import, and the statement in a form that it can. */
#pragma once

#include "authoring/export/kattis/kattis_package.h"

/* Each may refuse the problem. The second is for a validator of Kattis's protocol. */
bool export_domjudge_check(KattisPackage *package, GError **error);
bool export_domjudge_check_validator(const KattisPackage *package, GError **error);

/* Adds problem.pdf, or else problem.html with the samples. The problem must be prepared. */
bool export_domjudge_add_statement(KattisPackage *package, GError **error);
