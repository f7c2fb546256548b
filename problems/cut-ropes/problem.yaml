problem_format_version: 2025-09
type: scoring
name: Cut the Ropes
uuid: bec54ab4-636a-5daf-8371-803df0e56a3b
license: cc0
rights_owner: The judge authors
keywords: [binary-search]
limits:
  time_limit: 2
  memory: 256
