problem_format_version: 2025-09
type: scoring
name: Fair Shifts
uuid: 98d78c6f-0b77-59f5-8c77-54c1a21b2d71
license: cc0
rights_owner: The judge authors
keywords: [dynamic-programming, binary-search]
limits:
  time_limit: 2
  memory: 256
