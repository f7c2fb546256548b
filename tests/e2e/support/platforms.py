"""Moodle, Canvas and Blackboard as a teacher meets them: what they give, and what they take back.

The rules follow the platforms' sources: for Moodle, mod/assign's downloader.php,
importgradeslib.php and importziplib.php; for Canvas, content_zipper.rb and
infer_comment_context_from_filename. Blackboard's source is not public.
"""

import csv
import io
import re
import unicodedata
import zipfile
from dataclasses import dataclass, field

from classes import read_rows


@dataclass
class Member:
    id: int
    given: str
    family: str
    group: str = ""
    files: dict = field(default_factory=dict)

    @property
    def name(self):
        return f"{self.given} {self.family}"


def table(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def teams(people):
    """By the group's name, its members."""
    found = {}
    for person in people:
        if person.group:
            found.setdefault(person.group, []).append(person)
    return found


def groups_csv(people):
    return table([["id", "name", "group"],
                  *([person.id, person.name, person.group] for person in people)])


class Moodle:
    """With groups it is a team assignment, and the groups' ids are those of participants too."""

    def __init__(self, people):
        self.people = people
        self.teams = dict(zip((person.id for person in people), teams(people).values()))

    def download(self):
        owners = [(person.name, person.id, person.files) for person in self.people]
        if self.teams:
            owners = [(members[0].group, id, members[0].files)
                      for id, members in self.teams.items()]
        return {f"{self.clean(name)}_{id}_assignsubmission_file/{file}": content
                for name, id, files in owners for file, content in files.items()}

    @staticmethod
    def clean(name):
        return re.sub("[&<>\"`|':\\\\/]", "", name.replace("_", " "))

    def sheet(self):
        def row(*cells):
            return cells if self.teams else cells[:3] + cells[4:]
        return table([
            row("Identifier", "Full name", "Status", "Group", "Grade", "Maximum Grade",
                "Grade can be changed", "Last modified (submission)", "Last modified (grade)",
                "Feedback comments"),
            *(row(f"Participant {person.id}", person.name, "", person.group, "", "10.00", "Yes",
                  "-", "-", "") for person in self.people)])

    def import_marks(self, path):
        rows = read_rows(path)
        assert {"Identifier", "Grade", "Last modified (grade)"} <= rows[0].keys()
        return {int(row["Identifier"][len("Participant "):]): float(row["Grade"])
                for row in rows if row["Grade"] and 0 <= float(row["Grade"]) <= 10}

    def import_feedback(self, path):
        """By id, the name and content of the file that the student gets."""
        participants = self.teams or {person.id: [person] for person in self.people}
        delivered = {}
        with zipfile.ZipFile(path) as archive:
            for name in archive.namelist():
                assert not name.startswith((".", "~"))
                _, id, kind, plugin, shown = name.split("_", 4)
                assert (kind, plugin) == ("assignsubmission", "file")
                for person in participants[int(id)]:
                    assert person.id not in delivered
                    delivered[person.id] = shown, archive.read(name)
        return delivered


class Canvas:
    def __init__(self, people):
        self.people = people
        self.teams = teams(people)
        owners = [(members[0].group, members[0]) for members in self.teams.values()]
        owners += [(f"{person.family}, {person.given}", person)
                   for person in people if not person.group]
        files = [(name, person, file) for name, person in owners for file in person.files]
        self.attachments = dict(enumerate(files, 70000))

    @staticmethod
    def clean(name):
        return "".join(letter for letter in name.lower()
                       if letter == "_" or unicodedata.category(letter)[0] in "LMN")

    def download(self):
        return {f"{self.clean(name)}_{person.id}_{number}_{file}": person.files[file]
                for number, (name, person, file) in self.attachments.items()}

    def sheet(self):
        return table([["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Lab 1 (55)"],
                      ["    Points Possible", "", "", "", "", "10.00"],
                      *([f"{person.family}, {person.given}", person.id, f"s{person.id}",
                         f"u{person.id}", "A", ""] for person in self.people),
                      ["Student, Test", 99999, "", "f00d", "A", ""]])

    def groups(self):
        """A group set's export, in which user_id is not Canvas's own."""
        return table([["name", "canvas_user_id", "user_id", "login_id", "sections", "group_name",
                       "canvas_group_id", "group_id"],
                      *([f"{person.family}, {person.given}", person.id, f"s{person.id}",
                         f"u{person.id}", "A", person.group, "", ""] for person in self.people)])

    def import_marks(self, path):
        rows = read_rows(path)
        assert list(rows[0])[:5] == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
        assert rows[0]["Student"].strip() == "Points Possible"
        return {int(row["ID"]): float(row["Lab 1 (55)"]) for row in rows[1:] if row["Lab 1 (55)"]}

    def import_feedback(self, path):
        """By id, the name under which the student sees the file, and its content."""
        delivered = {}
        with zipfile.ZipFile(path) as archive:
            for name in archive.namelist():
                id, number = [int(part) for part in name.split("_") if part.isdecimal()][:2]
                _, owner, shown = self.attachments[number]
                assert owner.id == id
                for person in self.teams.get(owner.group, [owner]):
                    assert person.id not in delivered
                    delivered[person.id] = shown, archive.read(name)
        return delivered


class Blackboard:
    column = "Lab 1 [Total Pts: 10 Score] |7"

    def __init__(self, people):
        self.people = people

    def download(self):
        entries = {}
        for person in self.people:
            start = f"Lab 1_u{person.id}_attempt_2026-03-01-10-00-00"
            if person.files:
                entries[f"{start}.txt"] = f"Name: {person.name} (u{person.id})\r\nAssignment: x\r\n"
            entries |= {f"{start}_{file}": content for file, content in person.files.items()}
        return entries

    def sheet(self):
        return table([["Last Name", "First Name", "Username", "Student ID", self.column],
                      *([person.family, person.given, f"u{person.id}", person.id, ""]
                        for person in self.people)])

    def import_marks(self, path):
        return {int(row["Student ID"]): float(row[self.column])
                for row in read_rows(path) if row[self.column]}


class Folders:
    """A folder for each student or group, by name, and a plain roster."""

    def __init__(self, people):
        self.people = people

    def download(self):
        return {f"{person.group or person.name}/{file}": content
                for person in self.people for file, content in person.files.items()}

    def sheet(self):
        return groups_csv(self.people)

    def import_marks(self, path):
        return {int(row["id"]): float(row["Lab 1"]) for row in read_rows(path) if row["Lab 1"]}
