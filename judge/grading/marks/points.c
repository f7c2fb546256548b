#include "grading/marks/points.h"

#include <glib.h>
#include <math.h>

double points_round(double score)
{
    return round(score * 100) / 100;
}

char *points_format(double score)
{
    if (!isfinite(score)) {
        return g_strdup("");
    }
    /* Adding 0 turns -0 into 0. */
    return g_strdup_printf("%.12g", points_round(score) + 0.0);
}
