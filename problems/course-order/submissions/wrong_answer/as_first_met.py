# Lists each course as soon as any course before it has been taken.
def courseOrder(courses, rules):
    after = [[] for _ in range(courses + 1)]
    for earlier, later in rules:
        after[earlier].append(later)
    order = sorted(set(range(1, courses + 1)) - {later for _, later in rules})
    met = set(order)
    for course in order:
        for later in after[course]:
            if later not in met:
                met.add(later)
                order.append(later)
    return order
