"""A class's programs that add two numbers, no two of which are the same."""

import random
from pathlib import Path

C = """#include <stdio.h>

int main(void)
{{
    long first = 0, second = 0, sum = {start};
    if (scanf("%ld %ld", &first, &second) != 2) {{
        return 1;
    }}
    {steps}
    printf("%ld\\n", sum - {start});
    return 0;
}}
"""
JAVA = """import java.util.Scanner;

class Main {{
    public static void main(String[] arguments) {{
        Scanner input = new Scanner(System.in);
        long first = input.nextLong(), second = input.nextLong(), sum = {start};
        {steps}
        System.out.println(sum - {start});
    }}
}}
"""
PYTHON = """{imports}
def main():
    first, second = map(int, input().split())
    sum = {start}
    {steps}
    print(sum - {start})


main()
"""
PYTHON_IMPORTS = ["", "", "import sys", "import math", "from collections import Counter"]
STEPS = ["sum += first / {cut} * {cut};", "sum += first % {cut};", "sum += second;"]
STOP = {"c": "if (second == -{stop}) {{ return 2; }}", "java": "if (second == -{stop}) return;",
        "py": "assert second != -{stop};"}


def make_source(extension: str, student: int, imports: str = "") -> str:
    chance = random.Random(student)
    cut = chance.randrange(2, 1000)
    steps = [step.format(cut=cut, stop=student + 1) for step in [*STEPS, STOP[extension]]]
    chance.shuffle(steps)
    line = " ".join(steps)
    if extension == "py":
        return PYTHON.format(start=student, steps=line.replace("/", "//"),
                             imports=imports or chance.choice(PYTHON_IMPORTS))
    return (C if extension == "c" else JAVA).format(start=student, steps=line)


def write_class(folder: Path, students: int, extension: str = "c", imports: str = "") -> Path:
    folder.mkdir()
    for student in range(students):
        source = make_source(extension, student, imports)
        (folder / f"student-{student}.{extension}").write_text(source)
    return folder
