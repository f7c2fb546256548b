random_salt: edit-distance
data:
  sample:
    data:
      '1': {in: "judeg judges"}
      '2': {in: "same same"}
  secret:
    data:
      1-small:
        test_group.yaml: {max_score: 30}
        bounds: typed.length=1..6 meant.length=1..6
        data:
          - one-letter: {in: "a b"}
          - put-in-first: {in: "bc abc"}
          - take-out-first: {in: "abc bc"}
          - shifted: {in: "abcdef bcdefg"}
          - much-longer: {in: "a bbbbbb"}
          - much-shorter: {in: "bbbbbb a"}
          - two-letters: {draw: typed=ab meant=ab, count: 3}
          - uneven: {draw: typed=a-c meant=a-c typed.length=4, count: 2}
      2-full:
        test_group.yaml: {max_score: 70}
        include: [1-small]
        data:
          - random: {draw: ''}
          - two-letters: {draw: typed=ab meant=ab, count: 2}
          - nothing-alike: {draw: typed=a meant=b}
          - all-alike: {draw: typed=z meant=z}
          - short-typed: {draw: typed.length=10}
          - short-meant: {draw: meant.length=1}
