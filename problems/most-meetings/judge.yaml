solver: ../../solvers/most_meetings.c
testdata: ../../testdata/most-meetings
difficulty: 2
compare: {prompt_sensitive: false}
function: mostMeetings
input:
  - {name: meetings, type: "int[][]", length: [1, 200000], columns: 2, range: [1, 1000000000]}
output: int
