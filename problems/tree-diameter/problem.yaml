problem_format_version: 2025-09
type: scoring
name: Longest Cable
uuid: afc0851a-0056-5d6b-ad3c-32b62e9ef5fa
license: cc0
rights_owner: The judge authors
keywords: [trees, graphs]
limits:
  time_limit: 2
  memory: 256
