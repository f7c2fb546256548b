impl Solution {
    pub fn reverse_string(s: &mut [char]) {
        s.reverse();
    }
}
