problem_format_version: 2025-09
type: [scoring, interactive]
name: Guess the Number
uuid: 3b9b7648-a136-5cec-a969-8a39b8b4263f
license: cc0
rights_owner: The judge authors
keywords: [binary-search, interactive]
limits:
  time_limit: 2
  memory: 256
