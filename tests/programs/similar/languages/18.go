package main

import "fmt"

func main() {
	var n int
	fmt.Scan(&n)
	var busy [100002]bool
	for i := 0; i < n; i++ {
		var s, e int
		fmt.Scan(&s, &e)
		for m := s; m < e; m++ {
			busy[m+1] = true
		}
	}
	periods, total, gap, last := 0, 0, 0, 0
	for m := 1; m < len(busy); m++ {
		if !busy[m] {
			continue
		}
		if !busy[m-1] {
			periods++
		}
		if last > 0 && m-last-1 > gap {
			gap = m - last - 1
		}
		total++
		last = m
	}
	fmt.Println(periods, total, gap)
}
