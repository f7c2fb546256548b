problem_format_version: 2025-09
type: scoring
name: Pairs in a Boat
uuid: 8158d402-01b8-593a-a75c-8fe0ab8ccc7a
license: cc0
rights_owner: The judge authors
keywords: [arrays, two-pointers]
limits:
  time_limit: 2
  memory: 256
  output: 16
