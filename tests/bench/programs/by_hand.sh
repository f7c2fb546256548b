#!/bin/sh
# Usage: by_hand.sh PROBLEM CLASS SCRATCH. Grades as a teacher's own loop does, with no sandbox.
problem=$1
scratch=$3

compile() {
    case $1 in
    *.c) gcc -O2 -o "$scratch/a.out" "$1" -lm ;;
    *.java) javac -d "$scratch" "$1" ;;
    esac
}

run() {
    case $1 in
    *.c) "$scratch/a.out" ;;
    *.java) java -cp "$scratch" Main ;;
    *.py) /usr/bin/python3 "$1" ;;
    esac
}

for source in "$2"/*; do
    passed=0
    if compile "$source"; then
        for input in "$problem"/*.in; do
            run "$source" <"$input" >"$scratch/output"
            diff -q "$scratch/output" "${input%.in}.ans" >/dev/null && passed=$((passed + 1))
        done
    fi
    echo "$source,$passed"
done
