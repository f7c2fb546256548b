# Sorts the courses by how many rules they wait for.
def courseOrder(courses, rules):
    waits_for = Counter(later for _, later in rules)
    return sorted(range(1, courses + 1), key=lambda course: waits_for[course])
