"""Looks through all the rules for each next course, and takes the highest that is free."""


def course_order(courses: int, rules: list[list[int]]) -> list[int]:
    left = set(range(1, courses + 1))
    order = []
    while left:
        order.append(max(left - {later for earlier, later in rules if earlier in left}))
        left.remove(order[-1])
    return order
