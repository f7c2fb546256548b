#!/bin/sh
# Usage: by_pytest.sh SUITE CLASS SCRATCH. A teacher's own loop. It fails if any test does.
set -e
for student in "$2"/*; do
    rm -rf "$3"
    cp -r "$student" "$3"
    cp "$1" "$3"
    # Whatever plug-ins are installed would slow the loop down.
    (cd "$3" && PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 /usr/bin/python3 -m pytest -q)
done
