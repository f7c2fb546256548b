problem_format_version: 2025-09
type: scoring
name: Super Egg Drop
uuid: 3c584178-230a-42f3-a96b-f64312bfa26f
license: cc0
rights_owner: The judge authors
keywords: [dynamic-programming]
limits:
  time_limit: 2
  memory: 256
