fn main() {
    let mut hole: i64 = 0; let mut free: i64 = 0; let mut runs: i64 = 1;
    let values = split(&std::io::read_to_string(std::io::stdin()).unwrap());
    let mut pairs: Vec<&[i64]> = values[1..].chunks(2).collect();
    pairs.sort();
    let mut far = pairs[0][1];
    let mut k = 1;
    while pairs.len() > k {
        if far < pairs[k][0] {
            hole = hole.max(pairs[k][0] - far);
            free = free + (pairs[k][0] - far);
            runs = runs + 1;
        }
        far = far.max(pairs[k][1]);
        k += 1;
    }
    println!("{0} {1} {2}", runs, far - pairs[0][0] - free, hole);
}
fn split<'a>(input: &'a str) -> Vec<i64> { input.split_whitespace().map(|w| w.parse().unwrap()).collect() }
