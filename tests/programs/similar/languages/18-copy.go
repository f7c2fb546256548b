package main

import "fmt"

func main() {
	var used [200000]bool
	var rows int64
	fmt.Scan(&rows)
	for row := int64(0); rows > row; row += 1 {
		var from, to int
		fmt.Scan(&from, &to)
		t := from
		for to > t { used[1+t] = true; t++ }
	}
	runs, sum, hole, seen := 0, 0, 0, 0
	for k := 1; len(used) > k; k += 1 {
		if !used[k] { continue }
		sum += 1
		if !used[k-1] { runs = runs + 1 }
		if 0 < seen && hole < k-seen-1 { hole = k - seen - 1 }
		seen = k
	}
	fmt.Println(runs, sum, hole)
}
