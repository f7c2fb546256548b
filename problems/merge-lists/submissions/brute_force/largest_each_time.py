"""Builds the queue from its end, searching all the tickets that are left each time."""

from __future__ import annotations


class ListNode:
    def __init__(self, val: int, next: ListNode | None = None) -> None:
        self.val = val
        self.next = next


def merge_lists(first: ListNode | None, second: ListNode | None) -> ListNode | None:
    tickets = []
    for node in (first, second):
        while node:
            tickets.append(node.val)
            node = node.next
    merged = None
    while tickets:
        merged = ListNode(max(tickets), merged)
        tickets.remove(merged.val)
    return merged
