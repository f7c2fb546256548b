problem_format_version: 2025-09
type: scoring
name: Merge Two Lists
uuid: d70b2fc4-682d-57f4-aabc-c10b6577596c
license: cc0
rights_owner: The judge authors
keywords: [lists, two-pointers]
limits:
  time_limit: 2
  memory: 256
  output: 16
