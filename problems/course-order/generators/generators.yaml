random_salt: course-order
data:
  sample:
    data:
      '1': {in: "4\n3\n3 1\n4 1\n1 2"}
  secret:
    data:
      1-small:
        test_group.yaml: {max_score: 40}
        bounds: courses=1..50
        data:
          - one: {in: "1\n0"}
          - no-rules: {in: "3\n0"}
          - backwards: {in: "3\n2\n3 2\n2 1"}
          - two-ways: {in: "3\n3\n1 3\n1 2\n2 3"}
          - path: {draw: rules.length=49 rules.shape=path}
          - all-pairs: {draw: ''}
          - few-rules: {draw: rules.length=40, count: 3}
          - random: {draw: rules.length=200, count: 2}
      2-full:
        test_group.yaml: {max_score: 60}
        include: [1-small]
        data:
          - no-rules: {draw: rules.length=0}
          - deep: {draw: rules.shape=deep}
          - star: {draw: rules.shape=star}
          - dense: {draw: courses=600}
          - random: {draw: '', count: 2}
