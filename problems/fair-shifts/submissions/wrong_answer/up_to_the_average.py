# Ends each shift when it is nearest to the average of what is left.
def fairShifts(jobs, shifts):
    left = sum(jobs)
    strain = time = 0
    for place, job in enumerate(jobs):
        must_cut = len(jobs) - place < shifts
        if time and shifts > 1 and (must_cut or time + job / 2 > left / shifts):
            strain += time * time
            left -= time
            shifts -= 1
            time = 0
        time += job
    return strain + time * time
