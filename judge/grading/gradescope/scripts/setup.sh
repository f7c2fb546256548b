#!/bin/sh
# Gradescope runs this once, as root, to build the image. It installs the toolchains that are missing.
set -eu

# On each line, a command or a file's path, and then the packages that provide it.
needs=@NEEDS@

packages=
while read -r tool providers; do
    if [ -z "$tool" ] || PATH=@PATH@ command -v "$tool" >/dev/null; then
        continue
    fi
    case $tool in
        /*) [ ! -e "$tool" ] || continue ;;
    esac
    if [ -z "$providers" ]; then
        echo "setup.sh: there is no $tool, and languages.yaml names no package for it" >&2
        exit 1
    fi
    packages="$packages $providers"
done <<END
$needs
END

if [ -n "$packages" ]; then
    export DEBIAN_FRONTEND=noninteractive
    apt-get update
    # shellcheck disable=SC2086 # one word for each package
    apt-get install --yes $packages
fi
