title: Homework 1
problems:
  - {problem: leap, points: 4}      # takes each student's leap.*
  - {problem: median, points: 6, files: [median.*, middle.*]}
  - {problem: stack, points: 4}     # graded by unit tests

due: 2026-03-01 23:59
timezone: America/New_York
late: {per_day: 10%, max_days: 3, grace_minutes: 15}
extensions:
  student-4: 2026-03-04 23:59
attempts: latest                    # or best
times: times.csv                    # for a download that does not say when each was handed in
