# Always holds the meeting that starts first.
def mostMeetings(meetings):
    held = free_from = 0
    for start, duration in sorted(meetings):
        if start >= free_from:
            held += 1
            free_from = start + duration
    return held
