random_salt: first-unique-letter
data:
  sample:
    data:
      '1': {in: "pepper"}
      '2': {in: "level"}
      '3': {in: "mama"}
  secret:
    data:
      1-small:
        test_group.yaml: {max_score: 60}
        bounds: word.length=1..200
        data:
          - one: {in: "z"}
          - two-alike: {in: "aa"}
          - not-in-order: {in: "zya"}
          - three-alike: {in: "aaab"}
          - last-of-a-pair: {in: "abab"}
          - short: {draw: word.length=8 word=a-e, count: 3}
          - random: {draw: word.length=60, count: 3}
          - last: {draw: word=a-e word.last=z}
      2-full:
        test_group.yaml: {max_score: 40}
        include: [1-small]
        data:
          - none: {draw: ''}
          - last: {draw: word=a-y word.last=z}
          - first: {draw: word=b-z word.first=a}
          - one-letter: {draw: word=m}
          - after-256: {draw: word.length=258 word=a word.last=b}
          - after-65536: {draw: word.length=65538 word=a word.last=b}
          - two-runs: {draw: word=ab word.shape=ascending}
