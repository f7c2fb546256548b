random_salt: count-islands
data:
  sample:
    data:
      '1': {in: "3 4\n1 1 0 1\n0 1 0 1\n1 0 0 0"}
  secret:
    data:
      1-small:
        test_group.yaml: {max_score: 40}
        bounds: chart.length=1..15
        data:
          - water: {in: "1 1\n0"}
          - land: {in: "1 1\n1"}
          - cup: {in: "2 3\n1 0 1\n1 1 1"}
          - hook: {in: "2 2\n0 1\n1 1"}
          - right-edge: {in: "3 6\n0 0 0 0 0 1\n0 0 0 0 0 0\n0 0 0 0 0 1"}
          - row-of-water: {in: "1 6\n0 0 0 0 0 0"}
          - ring: {in: "3 3\n1 1 1\n1 0 1\n1 1 1"}
          - one-row: {draw: chart.rows=1}
          - one-column: {draw: chart.columns=1}
          - random: {draw: '', count: 4}
      2-full:
        test_group.yaml: {max_score: 60}
        include: [1-small]
        data:
          - random: {draw: '', count: 2}
          - all-land: {draw: chart=1}
          - all-water: {draw: chart=0}
          - wide: {draw: chart.rows=3}
          - tall: {draw: chart.columns=3}
