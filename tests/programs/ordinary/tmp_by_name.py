"""Does with paths under /tmp all that it could do in its working folder."""

import os
import shutil
import tempfile


def main() -> None:
    word = input()
    assert not os.path.exists("/tmp/notes")
    os.makedirs("/tmp/notes/old")
    with open("/tmp/notes/draft", "w") as draft:
        draft.write(word + "?")
    os.truncate("/tmp/notes/draft", len(word))
    os.rename("/tmp/notes/draft", "/tmp/notes/old/final")
    os.link("/tmp/notes/old/final", "/tmp/notes/second")
    os.symlink("/tmp/notes/second", "/tmp/notes/link")
    assert os.path.islink("/tmp/notes/link") and os.readlink("/tmp/notes/link").endswith("second")
    assert os.path.getsize("/tmp/notes/link") == len(word) and os.access("/tmp/notes", os.W_OK)
    assert sorted(os.listdir("/tmp/notes")) == ["link", "old", "second"]
    shutil.move("/tmp/notes/second", "kept")
    shutil.rmtree("/tmp/notes")
    with tempfile.NamedTemporaryFile(dir="/dev/shm") as shared:
        shutil.copyfile("kept", shared.name)
        os.chdir("/tmp")
        print(shared.read().decode())


main()
