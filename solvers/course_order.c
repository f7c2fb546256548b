/* Order of Courses: Kahn's algorithm, with the order itself as its queue. O(n + m) time. */

enum { MAX_COURSES = 100000, MAX_RULES = 200000 };

struct rule {
    int later;
    const struct rule *next; /* with the same earlier course */
};

int *course_order(int courses, int **rules, int count, int columns, int *returnSize)
{
    static struct rule stored[MAX_RULES];
    static const struct rule *first_rule[MAX_COURSES + 1];
    static int waits_for[MAX_COURSES + 1];
    static int order[MAX_COURSES];
    (void)columns;
    for (int i = 0; i < count; i++) {
        stored[i] = (struct rule){rules[i][1], first_rule[rules[i][0]]};
        first_rule[rules[i][0]] = &stored[i];
        waits_for[rules[i][1]]++;
    }
    int size = 0;
    for (int course = 1; course <= courses; course++) {
        if (waits_for[course] == 0)
            order[size++] = course;
    }
    for (int taken = 0; taken < size; taken++) {
        for (const struct rule *rule = first_rule[order[taken]]; rule; rule = rule->next) {
            if (--waits_for[rule->later] == 0)
                order[size++] = rule->later;
        }
    }
    *returnSize = size;
    return order;
}
