problem_format_version: 2025-09
type: scoring
name: Fewest Coins
uuid: 7bcbbce9-bfc6-526a-bae2-06ac82b6c90f
license: cc0
rights_owner: The judge authors
keywords: [dynamic-programming]
limits:
  time_limit: 2
  memory: 256
