"""Right solutions of the bundled problems as functions, and the forms that people paste them in."""

from textwrap import indent

NAMES = {"jump-game": ("canJump", "can_jump"),
         "dungeon-game": ("calculateMinimumHP", "calculate_minimum_hp"),
         "super-egg-drop": ("superEggDrop", "super_egg_drop")}

# The bodies that C, C++, Java and JavaScript share. WHOLE and WIDE stand for the types of integer.
BODIES = {
    "jump-game": """
    WHOLE reach = 0;
    for (WHOLE at = 0; at < COUNT && at <= reach; at++) {
        if (at + nums[at] > reach) reach = at + nums[at];
    }
    return reach >= COUNT - 1;
""",
    "dungeon-game": """
    for (WHOLE row = ROWS - 1; row >= 0; row--) {
        for (WHOLE column = COLUMNS - 1; column >= 0; column--) {
            WHOLE down = row + 1 < ROWS ? dungeon[row + 1][column] : 1000000000;
            WHOLE right = column + 1 < COLUMNS ? dungeon[row][column + 1] : 1000000000;
            WHOLE next = down < right ? down : right;
            WHOLE need = (next == 1000000000 ? 1 : next) - dungeon[row][column];
            dungeon[row][column] = need < 1 ? 1 : need;
        }
    }
    return dungeon[0][0];
""",
    "super-egg-drop": """
    if (eggs == 1) return floors;
    for (WHOLE moves = 1;; moves++) {
        WIDE covered = 0;
        WIDE term = 1;
        for (WHOLE used = 1; used <= eggs && used <= moves && covered < floors; used++) {
            term = term * (moves - used + 1) / used;
            covered += term;
        }
        if (covered >= floors) return moves;
    }
""",
}

PYTHON_BODIES = {
    "jump-game": """
    reach = 0
    for at, length in enumerate(nums):
        if at > reach:
            return False
        reach = max(reach, at + length)
    return True
""",
    "dungeon-game": """
    need = [inf] * (len(dungeon[0]) - 1) + [1]
    for row in reversed(dungeon):
        right = inf
        for column in range(len(row) - 1, -1, -1):
            down = need[column]
            right = (down if down < right else right) - row[column]
            need[column] = right = right if right > 1 else 1
    return need[0]
""",
    "super-egg-drop": """
    if eggs == 1:
        return floors
    for moves in count(1):
        if sum(comb(moves, used) for used in range(1, min(eggs, moves) + 1)) >= floors:
            return moves
""",
}

EGGS = "int eggs, int floors"
HEADS = {
    "c": ["bool NAME(int* nums, int numsSize)",
          "int NAME(int** dungeon, int dungeonSize, int* dungeonColSize)", f"int NAME({EGGS})"],
    "cpp": ["bool NAME(vector<int>& nums)", "int NAME(vector<vector<int>>& dungeon)",
            f"int NAME({EGGS})"],
    "java": ["boolean NAME(int[] nums)", "int NAME(int[][] dungeon)", f"int NAME({EGGS})"],
    "js": ["(nums)", "(dungeon)", "(eggs, floors)"],
    "ts": ["(nums: number[]): boolean", "(dungeon: number[][]): number",
           "(eggs: number, floors: number): number"],
    "py": ["nums: List[int]) -> bool", "dungeon: List[List[int]]) -> int",
           "eggs: int, floors: int) -> int"],
}

BY_LENGTH = ["nums.length", "dungeon.length", "dungeon[0].length"]
WORDS = {
    "c": ["int", "long long", "numsSize", "dungeonSize", "dungeonColSize[0]"],
    "cpp": ["int", "long long", "(int)nums.size()", "(int)dungeon.size()",
            "(int)dungeon[0].size()"],
    "java": ["int", "long", *BY_LENGTH],
    "js": ["let", "let", *BY_LENGTH],
    "ts": ["let", "let", *BY_LENGTH],
}


def write_function(problem, extension):
    """The function from its parameters on in JavaScript and Python, and all of it elsewhere."""
    head = HEADS[extension][list(NAMES).index(problem)]
    if extension == "py":
        return f"{head}:{PYTHON_BODIES[problem]}"
    body = BODIES[problem]
    for word, text in zip(["WHOLE", "WIDE", "COUNT", "ROWS", "COLUMNS"], WORDS[extension]):
        body = body.replace(word, text)
    return f"{head} {{{body}}}\n"


def forms_of(problem):
    """{file name: source}. The first of each language is the interview sites' own."""
    camel, snake = NAMES[problem]
    c, cpp, java, js, ts, py = (write_function(problem, extension) for extension in HEADS)
    forms = {
        "site.c": c,
        "site.cpp": f"class Solution {{\npublic:\n{cpp}}};\n",
        "site.java": f"class Solution {{\npublic {java}}}\n",
        "site.py": "class Solution:\n" + indent(f"def NAME(self, {py}", "    "),
        "site.js": f"var NAME = function{js};\n",
        "site.ts": f"function NAME{ts};\n",
        "site_pypy.py": "#!/usr/bin/pypy3\nclass Solution:\n" + indent(f"def NAME(self, {py}", " "),
        "snake_long.c": "static " + c.replace("NAME", snake).replace("int", "long"),
        "snake_free.cpp": cpp.replace("NAME", snake).replace("&", "", 1).replace("int>", "long>"),
        "snake_bare.java": java.replace("NAME", snake),
        "snake_free.py": f"def {snake}({py}",
        "snake_class.js": f"class Solution {{\n{snake}{js}}}\n",
        "snake_class.ts": f"export class Solution {{\npublic {snake}{ts}}}\n",
    }
    return {name: source.replace("NAME", camel) for name, source in forms.items()}
