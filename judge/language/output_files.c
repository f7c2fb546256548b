#include "language/output_files.h"

const Language OUTPUT_FILES = {
    .id = "output",
    .name = "Output files",
    .extensions = (char *[]){NULL},
};
