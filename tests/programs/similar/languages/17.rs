fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn main() {
    let all = numbers(&std::io::read_to_string(std::io::stdin()).unwrap());
    let mut rows: Vec<&[i64]> = all[1..].chunks(2).collect();
    rows.sort();
    let mut periods = 1;
    let mut idle = 0;
    let mut gap = 0;
    let mut end = rows[0][1];
    for i in 1..rows.len() {
        if rows[i][0] > end {
            periods += 1;
            idle += rows[i][0] - end;
            gap = gap.max(rows[i][0] - end);
        }
        end = end.max(rows[i][1]);
    }
    println!("{} {} {}", periods, end - rows[0][0] - idle, gap);
}
