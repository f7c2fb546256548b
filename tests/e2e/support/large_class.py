"""A class of 150 on three problems, with copies. Few sources differ, so it is quick to grade."""

from itertools import product

from harness import write_files

GIVEN = "Amara Ben Chen Dara Emil Farah Goran Hana Ivan Jun Kofi Lena Mateo Nour".split()
FAMILY = "Abbott Brandt Castro Dubois Eze Fischer Gupta Haddad Ito Jensen".split()
LONG_NAME = "Maximiliana Featherstonehaugh-Cholmondeley de la Torre"
STUDENTS = ["José Núñez", "Siobhán O’Connor", "Søren Kjær", "Łukasz Wałęsa", "Jürgen Groß",
            "Işık Yılmaz", "Οδυσσέας Ελύτης", "Михаил Орлов", "Anne-Marie Keʻala", LONG_NAME,
            *(" ".join(name) for name in product(GIVEN, FAMILY))]
AUTHOR, REORDERER, ROUNDER, UNCOMPILED, ABSENT = STUDENTS[:5]
# Each of these hands in one program for `total`, so that all their pairs are far more than 50.
COPIERS = [STUDENTS[10:40], STUDENTS[40:70], STUDENTS[70:73]]

MEDIAN_TITLES = ["One number", "An even count", "Eleven numbers"]
MANY_TESTS = 40


def tests_of(count):
    return "tests:\n" + "".join(
        f"  t{number}: {{in: {number}, ans: {number}, points: 1, description: Case {number}}}\n"
        for number in range(1, count + 1))


MEDIAN = "import statistics\nprint(statistics.median(map(int, input().split())))\n"
ECHO = "int main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n); }\n"
HEADER = "#include <stdio.h>\n"
ASSIGNMENT = {
    "assignment.yaml": """title: Homework 3
problems:
  - {problem: median, points: 4}
  - {problem: total, points: 3}
  - {problem: echo, points: 3}
""",
    "median/solver.py": MEDIAN,
    "median/judge.yaml": """solver: solver.py
compare: {float_tolerance: 1e-6}
reveal: all
tests:
  one: {in: 7, points: 1, description: One number}
  even: {in: 1 2 4 5, points: 1, description: An even count}
  long: {in: 30 4 100 25 8 61 12 9 77 50 3, ans: 25, points: 2, description: Eleven numbers}
""",
    "total/solver.py": "print(input())\n",
    "total/judge.yaml": "solver: solver.py\n" + tests_of(4),
    "echo/solver.c": HEADER + ECHO,
    "echo/judge.yaml": "solver: solver.c\n" + tests_of(MANY_TESTS),
}

READ = """def read_numbers():
    words = input().split()
    numbers = [int(word) for word in words if word.strip()]
    return numbers
"""
SORT = """def insertion_sort(items):
    for place in range(1, len(items)):
        while place > 0 and items[place - 1] > items[place]:
            items[place - 1], items[place] = items[place], items[place - 1]
            place -= 1
    return items
"""
MIDDLE = """def middle_of(items):
    half = len(items) // 2
    if len(items) % 2 == 1:
        return items[half]
    return (items[half - 1] + items[half]) / 2
"""
MAIN = "print(middle_of(insertion_sort(read_numbers())))\n"
# Enough for a second sheet of paper, and one line that is wider than a phone.
NOTES = "# " + "=" * 100 + "\n" + "# A note.\n" * 80
MEAN = "row = list(map(int, input().split()))\nprint(sum(row) / len(row))\n"
TOTALS = ["""digits = [int(each) for each in input()]
value = 0
for digit in digits:
    value = value * 10 + digit
sign = -1 if value < 0 else 1
limits = sorted([abs(value) * sign, 3])
print(limits[0])
""", """text = input().strip()
left, count = int(text), 0
while left > 0 and count < 1000:
    left, count = left - 1, count + 1
print(f"{count}")
""", """import sys
seen = {}
for line in sys.stdin:
    seen[len(seen)] = line.rstrip()
keys = list(reversed(sorted(seen, key=str)))
assert len(keys) == max(seen) + 1
rows = [seen[key].upper() for key in keys]
print(" ".join(rows))
"""]


def handed_in(place, student):
    files = {"median.py": MEAN if place % 3 == 2 else MEDIAN, "total.py": "print(input())\n",
             "echo.c": HEADER + ECHO.replace(", n)", ", n % 33)" if place % 4 == 3 else ", n)")}
    for copiers, source in zip(COPIERS, TOTALS):
        if student in copiers:
            files["total.py"] = source
    if student == AUTHOR:
        files["median.py"] = "\n".join([READ, SORT, MIDDLE, NOTES, MAIN])
    if student == REORDERER:
        source = "\n".join([NOTES, MIDDLE, SORT, READ, MAIN])
        files["median.py"] = source.replace("items", "values")
    if student == UNCOMPILED:
        files["total.py"] = "print((\n"
    if student == ABSENT:
        del files["total.py"]
    return files


def write_large_class(folder):
    """The assignment in homework/, and the students in class/."""
    write_files(folder / "homework", ASSIGNMENT)
    for place, student in enumerate(STUDENTS):
        write_files(folder / "class" / student, handed_in(place, student))
