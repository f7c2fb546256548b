random_salt: fair-shifts
data:
  sample:
    data:
      '1': {in: "5\n3 1 4 1 5\n3"}
      '2': {in: "2\n2 3\n1"}
  secret:
    data:
      1-tiny:
        test_group.yaml: {max_score: 20}
        bounds: jobs.length=1..12
        data:
          - one: {in: "1\n1\n1"}
          - six-alike: {in: "6\n1 1 1 1 1 1\n1"}
          - two-ones: {in: "2\n1 1\n2"}
          - one-shift: {draw: shifts=1}
          - one-job-each: {draw: shifts=12}
          - all-alike: {draw: jobs=1 shifts=7}
          - short-jobs: {draw: jobs=1..4 shifts=2..9, count: 5}
          - random: {draw: shifts=2..9, count: 4}
          - extreme: {draw: extreme, count: 3}
      2-small:
        test_group.yaml: {max_score: 30}
        include: [1-tiny]
        bounds: jobs.length=1..200
        data:
          - all-alike: {draw: jobs=9 shifts=130}
          - short-jobs: {draw: jobs=1..3, count: 2}
          - few-shifts: {draw: shifts=2..9}
          - random: {draw: '', count: 3}
      3-full:
        test_group.yaml: {max_score: 50}
        include: [2-small]
        data:
          - one-shift: {draw: jobs=1e4 shifts=1}
          - two-shifts: {draw: shifts=2}
          - one-job-each: {draw: shifts=5e4}
          - all-alike: {draw: jobs=1e4 shifts=30001}
          - short-jobs: {draw: jobs=1..3}
          - few-shifts: {draw: shifts=10..300}
          - rising: {draw: jobs.shape=ascending}
          - random: {draw: '', count: 2}
