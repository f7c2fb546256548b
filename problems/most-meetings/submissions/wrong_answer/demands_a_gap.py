# Does not let a meeting start when another ends.
def mostMeetings(meetings):
    held = free_from = 0
    for start, duration in sorted(meetings, key=sum):
        if start > free_from:
            held += 1
            free_from = start + duration
    return held
