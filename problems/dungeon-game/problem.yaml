problem_format_version: 2025-09
type: scoring
name: Dungeon Game
uuid: 138b79cb-db27-4a22-956c-d7a9507fb7eb
license: cc0
rights_owner: The judge authors
keywords: [dynamic-programming]
limits:
  time_limit: 2
  memory: 256
