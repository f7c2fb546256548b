"""The script that installs what the build and the tests need, with a stand-in for apt."""

import os
import shutil
import subprocess

from harness import REPOSITORY, write_files

STAND_INS = {
    "apt-get": '#!/bin/sh\necho "apt-get $*"\n',
    "apt-cache": '#!/bin/sh\ncase $2 in git) echo "  Candidate: 1:2.39" ;;\n'
                 'scdoc) echo "  Candidate: (none)" ;; esac\n',
    "sudo": '#!/bin/sh\nexec "$@"\n',
}


def packages(*arguments, **env):
    return subprocess.run([REPOSITORY / ".ci/packages", *arguments], env={**os.environ, **env},
                          capture_output=True, text=True, timeout=60, check=False)


def test_a_package_that_the_system_lacks_is_named_and_the_others_are_installed(folder):
    write_files(folder, STAND_INS)
    for name in STAND_INS:
        (folder / name).chmod(0o755)
    for name in ["dirname", "env", "grep", "id"]:
        (folder / name).symlink_to(shutil.which(name))
    result = packages("install", "manual", "coverage", PATH=str(folder))
    assert result.returncode == 0
    assert result.stdout.splitlines()[-1] == "apt-get install -y --no-install-recommends git"
    assert result.stderr.splitlines() == [
        f"This system has no package {name}, so it is left out." for name in ["scdoc", "gcovr"]]


def test_a_library_that_is_too_old_is_named_before_the_build(folder):
    write_files(folder, {"jansson.pc": "Name: Jansson\nDescription: JSON\nVersion: 2.12\n"})
    assert packages("check", "build").returncode == 0
    result = packages("check", "build", PKG_CONFIG_PATH=str(folder))
    assert (result.returncode, result.stderr) == (
        1, "The library jansson is too old: this system has 2.12, and the judge needs 2.13.\n")
