# Host this contest with `judge serve` and this folder. Every key is in docs/contest-files.md.
name: Practice contest

# Lengths of time are hours:minutes:seconds.
duration: 2:00:00

# For this long before the end, the public scoreboard shows no new results.
scoreboard_freeze_duration: 0:30:00

# Without a start time, the contest begins when the host presses Start.
# start_time: 2030-03-01T18:00:00+01:00

# pass-fail ranks by problems solved and then by time, as the ICPC does; score ranks by points.
scoreboard_type: pass-fail

# Minutes added for each rejected try at a problem that is solved in the end.
penalty_time: 20

# Whether people may make their own accounts. To hand out logins, list them in accounts.yaml,
# each like the next line, and make this false.
#   - {username: team1, password: "a long password", name: The First Team}
signup: true

# With no clock and no freeze, for a problem set that stays open.
# practice: true

# Each team may submit this often.
# submissions_per_minute: 10

# Without this list, every installed language is allowed; `judge doctor` shows them.
# languages: [c, cpp, java, python3]
