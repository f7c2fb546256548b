/* Maths in LaTeX, as KaTeX takes it. */
#pragma once

char *latex_maths_adapt(const char *tex);
