problem_format_version: 2025-09
type: scoring
name: One Meeting Room
uuid: d4f5ffe1-c702-5857-89f9-a506a0bdb4ce
license: cc0
rights_owner: The judge authors
keywords: [greedy]
limits:
  time_limit: 2
  memory: 256
  output: 16
