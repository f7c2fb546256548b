# Stops as soon as one queue is empty.
def mergeLists(first, second):
    if not first or not second:
        return first or second
    start = end = ListNode(0)
    while first and second:
        if first.val <= second.val:
            end.next, first = ListNode(first.val), first.next
        else:
            end.next, second = ListNode(second.val), second.next
        end = end.next
    return start.next
