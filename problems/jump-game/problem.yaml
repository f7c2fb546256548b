problem_format_version: 2025-09
type: scoring
name: Jump Game
uuid: 27d6e49f-fa58-4c95-80b0-80a0a0771982
license: cc0
rights_owner: The judge authors
keywords: [arrays, greedy]
limits:
  time_limit: 2
  memory: 256
