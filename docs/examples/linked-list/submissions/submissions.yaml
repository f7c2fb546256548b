run_time_error/leaks_removed.c: {score: 9}
run_time_error/frees_too_soon.c: {score: 1}
