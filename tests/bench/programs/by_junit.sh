#!/bin/sh
# Usage: by_junit.sh SUITE CLASS SCRATCH. A teacher's own loop. It fails if any test does.
set -e
jars=/usr/share/java
for student in "$2"/*; do
    rm -rf "$3"
    javac -cp $jars/junit-jupiter-api.jar -d "$3" "$1" "$student"/*.java
    java -jar $jars/junit-platform-console-standalone.jar --fail-if-no-tests -cp "$3" \
        --select-class "$(basename "$1" .java)"
done
