#!/bin/sh
# Usage: by_hand.sh PROBLEM CLASS SCRATCH. Grades as a teacher's own loop does, with no sandbox.
for source in "$2"/*.c; do
    passed=0
    if gcc -O2 -o "$3/a.out" "$source" -lm; then
        for input in "$1"/*.in; do
            "$3/a.out" <"$input" >"$3/output"
            diff -q "$3/output" "${input%.in}.ans" >/dev/null && passed=$((passed + 1))
        done
    fi
    echo "$source,$passed"
done
