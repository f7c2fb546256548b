"""Whatever a download's names and damage, each entry reaches its own student or is reported."""

import io
import struct
import tarfile
import unicodedata
import zipfile
import zlib

import pytest

from classes import (DOUBTFUL, GRADED, HALF_SUM, MOODLE, ONLY_SUM, SUM, laid_out, new_course,
                     zipped)

FULL, HALF, LOOK = ("10", GRADED), ("5", GRADED), ("", DOUBTFUL)


@pytest.fixture
def course(judge, folder):
    return new_course(judge, folder, ONLY_SUM)


def zip_of_bytes(entries, extra=b""):
    """A zip of {name as bytes: content}, without the UTF-8 flag."""
    stand_ins = {name: chr(ord("Q") + index) * len(name) for index, name in enumerate(entries)}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in entries.items():
            header = zipfile.ZipInfo(stand_ins[name])
            header.extra = extra
            archive.writestr(header, content)
    packed = buffer.getvalue()
    for name, stand_in in stand_ins.items():
        packed = packed.replace(stand_in.encode(), name)
    return packed


def tarred(entries, mode="w", format=tarfile.GNU_FORMAT):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=mode, format=format) as archive:
        for name, content in entries.items():
            header = tarfile.TarInfo(name.decode(errors="surrogateescape"))
            header.size = len(content)
            archive.addfile(header, io.BytesIO(content.encode()))
    return buffer.getvalue()


def grade(course, content, status=0, name="download.zip"):
    """The marks by id, and the reasons of those who need a look."""
    course.download = name
    lines = course.write({name: content}).grade("--json", status=status).lines
    return course.marks(), {line["id"]: line.get("reason") for line in lines}


def test_names_in_a_zip_are_utf8_or_else_code_page_437(course):
    marks, _ = grade(course, zip_of_bytes({
        b"M\x81ller/sum.py": SUM, b"M\x94ller/sum.py": HALF_SUM,
        "Åsa/sum.py".encode(): SUM, "Åsa/".encode() + b"caf\x82.txt": ""}))
    assert marks == {"Müller": FULL, "Möller": HALF, "Åsa": FULL}


def test_a_folder_is_one_student_with_and_without_the_utf8_flag(course):
    packed = zipped({"M?ller/sum.py": SUM, "Müller/Иван.txt": "", "bob/sum.py": SUM})
    marks, _ = grade(course, packed.replace(b"M?ller", b"M\x81ller"))
    assert marks == {"Müller": FULL, "bob": FULL}


@pytest.mark.parametrize("stale, id", [(0, "Иван"), (1, "êóá¡")])
def test_a_zip_s_unicode_name_holds_unless_it_is_stale(course, stale, id):
    stored, name = "Иван/sum.py".encode("cp866"), "Иван/sum.py".encode()
    extra = struct.pack("<HHBI", 0x7075, 5 + len(name), 1, zlib.crc32(stored) ^ stale) + name
    course.write({course.download: zip_of_bytes({stored: SUM}, extra)})
    assert [line["id"] for line in course.grade("--dry-run", "--json").lines] == [id]


TWINS = [b"M\x81ller", b"M\x94ller", "Müller".encode(), "José".encode(),
         unicodedata.normalize("NFD", "José").encode(), "表田".encode("shift_jis"),
         "表山".encode("shift_jis"), b"lab\\ann", b"lab\\bob"]


@pytest.mark.parametrize("name, pack", [
    ("download.zip", zip_of_bytes), ("download.tar", tarred),
    ("pax.tar", lambda entries: tarred(entries, format=tarfile.PAX_FORMAT)),
], ids=["zip", "tar", "pax"])
def test_different_bytes_are_never_one_student(course, name, pack):
    course.download = name
    course.write({name: pack({twin + b"/sum%d.py" % index: SUM
                              for index, twin in enumerate(TWINS)})})
    lines = course.grade("--dry-run", "--json").lines
    assert sorted(line["matches"][0]["files"] for line in lines) == [
        [f"sum{index}.py"] for index in range(len(TWINS))]
    assert len({line["id"] for line in lines}) == len(TWINS)


def test_backslashes_part_the_folders_of_a_zip_from_windows(course):
    marks, _ = grade(course, zip_of_bytes({b"ann\\": "", b"ann\\src\\sum.py": SUM,
                                           b"Ren\x82\\sum.py": HALF_SUM}))
    assert marks == {"ann": FULL, "René": HALF}


# Each changes bytes at an offset from the entry's header, its data, or its record in the directory.
DAMAGE = {
    "1": ([("header", 0, bytes(30))], "damaged"),
    "2": ([("header", 14, b"oops"), ("record", 16, b"oops")], "CRC"),
    "3": ([("data", 0, b"\xff\xff\xff")], "damaged"),
    "4": ([("header", 6, b"\1"), ("record", 8, b"\1")], "encrypted"),
    "5": ([("header", 8, b"\x09"), ("record", 10, b"\x09")], "method not supported"),
    "6": ([("record", 42, b"\xff\xff\xff\x7f")], "cannot be unpacked"),
    "7": ([("header", 28, b"\xff\xff")], "cannot be unpacked"),
    "8": ([("record", 20, bytes(4))], "not of the size"),
}


def test_a_damaged_entry_costs_only_its_student_a_look(course):
    students = {id: {"sum.py": SUM} for id in [*DAMAGE, "10"]}
    entries = laid_out(MOODLE, students)
    packed = bytearray(zipped(entries))
    for name, (changes, _) in zip(entries, DAMAGE.values()):
        header, record = packed.index(name.encode()) - 30, packed.rindex(name.encode()) - 46
        starts = {"header": header, "data": header + 30 + len(name), "record": record}
        for part, offset, new in changes:
            packed[starts[part] + offset:starts[part] + offset + len(new)] = new
    marks, reasons = grade(course, bytes(packed), status=1)
    assert marks == {**dict.fromkeys(DAMAGE, LOOK), "10": FULL}
    for id, (_, words) in DAMAGE.items():
        assert words in reasons[id]


def test_a_path_from_outside_or_too_long_costs_only_its_student_a_look(course):
    folder = "Student {0}_{0}_assignsubmission_file".format
    troubles = {"1": f"/{folder(1)}/sum.py", "2": f"C:\\{folder(2)}\\sum.py",
                "3": f"../{folder(3)}/sum.py", "4": f"/home/me/{folder(4)}/more.py",
                "5": f"{folder(5)}/{'й' * 200}.py", "6": f"{folder(6)}/{'deep/' * 999}sum.py",
                "7": f"{folder(7)}/.old/../sum.py"}
    sound = laid_out(MOODLE, dict.fromkeys(["4", "5", "7", "8"], {"sum.py": SUM}))
    marks, reasons = grade(course, zipped({**dict.fromkeys(troubles.values(), SUM), **sound}), 1)
    assert marks == {**dict.fromkeys(troubles, LOOK), "8": FULL}
    assert troubles["1"] in reasons["1"] and "too long" in reasons["5"]


def test_a_path_from_outside_does_not_hide_the_class_in_its_wrapping(course):
    marks, _ = grade(course, zipped({"all/ann/sum.py": SUM, "all/bob/sum.py": SUM,
                                     "/bob/more.py": "", "/tmp/notes.py": ""}), status=1)
    assert marks == {"ann": FULL, "bob": LOOK}


@pytest.mark.parametrize("sound", [["all/ann/sum.py", "all/bob/sum.py"], ["ann/sum.py", "bob.py"]])
def test_a_path_from_outside_that_is_nobody_s_is_listed(course, sound):
    course.receive(dict.fromkeys([*sound, "/cid/sum.py"], SUM)).run()
    assert "/cid/sum.py" in (course.out / "index.html").read_text()


def test_a_path_from_outside_may_be_anyone_s_whoever_it_seems_to_name(course):
    course.receive(dict.fromkeys(["ann/sum.py", "bob/sum.py", "/home/ann/class/cid/sum.py"], SUM))
    assert "sum.py: is no student's" in course.grade(status=1).stderr


def cut_after_a_zip_inside(entries):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("ann.zip", zipped(entries))
        archive.writestr("bob.py", SUM)
    return buffer.getvalue()[:buffer.getvalue().index(b"bob.py") - 30]


TAR = tarred({b"ann/sum.py": SUM, b"bob/sum.py": SUM, b"cid/sum.py": SUM})
INCOMPLETE = {
    "after-a-zip-inside.zip": cut_after_a_zip_inside({"ann/sum.py": SUM, "old/sum.py": SUM}),
    "after-an-empty-zip-inside.zip": cut_after_a_zip_inside({}),
    "in-the-directory.zip": zipped({"ann/sum.py": SUM, "bob/sum.py": SUM})[:-40],
    "between-entries.tar": TAR[:2048],
    "in-an-entry.tar": TAR[:1550],
    "zeros-for-an-entry.tar": TAR[:1024] + bytes(512) + TAR[1536:],
}


@pytest.mark.parametrize("name", INCOMPLETE)
def test_a_download_whose_entries_cannot_all_be_known_is_refused_whole(course, name):
    course.download = name
    assert "cannot be read" in course.write({name: INCOMPLETE[name]}).grade(status=2).stderr
    assert not course.out.exists()


class Pipe(io.BytesIO):
    def seek(self, *_):
        raise OSError


def test_a_zip64_written_as_a_stream_is_read(course, monkeypatch):
    monkeypatch.setattr(zipfile, "ZIP64_LIMIT", 8)
    pipe = Pipe()
    with zipfile.ZipFile(pipe, "w") as archive:
        archive.comment = b"A comment"
        archive.writestr("ann.zip", zipped({"sum.py": SUM}))
        archive.writestr("bob.py", HALF_SUM, zipfile.ZIP_DEFLATED)
    assert grade(course, pipe.getvalue())[0] == {"ann": FULL, "bob": HALF}


def test_a_download_may_have_more_entries_than_fit_16_bits(course):
    junk = {f"ann/.git/{index}": "" for index in range(1 << 16)}
    marks, _ = grade(course, zipped({"ann/sum.py": SUM, **junk, "bob/sum.py": HALF_SUM}))
    assert marks == {"ann": FULL, "bob": HALF}


def test_a_student_s_zip_may_use_lzma_or_have_bytes_in_front(course):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_LZMA) as archive:
        archive.writestr("sum.py", SUM)
    marks, _ = grade(course, zipped({"ann.zip": buffer.getvalue(),
                                     "bob.zip": b"#!/bin/sh\n" + zipped({"sum.py": SUM})}))
    assert marks == {"ann": FULL, "bob": FULL}


def overlapping_zip(count):
    """Empty files whose headers all lead to the same 5 MiB of empty deflate blocks."""
    data = b"\0\0\0\xff\xff" * (1 << 20) + b"\3\0"
    headers = records = b""
    for index in range(count):
        name = b"%04d.txt" % index
        fields = struct.pack("<HHH8xI4xH", 20, 0, zipfile.ZIP_DEFLATED, len(data), len(name))
        records += b"PK\1\2\0\0" + fields + bytes(12) + struct.pack("<I", len(headers)) + name
        extra_bytes = (count - index - 1) * (34 + len(name))
        headers += (b"PK\3\4" + fields + struct.pack("<H", 4 + extra_bytes) + name +
                    struct.pack("<HH", 0xcafe, extra_bytes))
    end = struct.pack("<IHHIIH", 0, count, count, len(records), len(headers + data), 0)
    return headers + data + records + b"PK\5\6" + end


def test_bytes_that_entries_share_count_for_each(course):
    stderr = course.write({course.download: overlapping_zip(300)}).grade(status=2).stderr
    assert "more than the limit" in stderr
    _, reasons = grade(course, zipped({"ann.zip": overlapping_zip(300), "bob.py": SUM}), status=1)
    assert "more than the limit" in reasons["ann"]


def test_a_numbered_copy_of_a_tar_is_unpacked(course):
    names = {"1": "work.tar-1.gz", "2": "work.tar (1).gz", "3": "work.tar(2).gz"}
    work = tarred({b"sum.py": SUM}, "w:gz")
    marks, _ = grade(course, zipped(laid_out(MOODLE, {id: {names[id]: work} for id in names})))
    assert marks == dict.fromkeys(names, FULL)
