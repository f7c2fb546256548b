//! Reads the parameters of the author's function and prints its result. The judge generates the
//! main that calls it. A described type is written as in judge.yaml.

use std::cell::RefCell;
use std::collections::{HashSet, VecDeque};
use std::fs::File;
use std::io::{BufReader, BufWriter, Bytes, Read, Write};
use std::os::unix::io::FromRawFd;
use std::rc::Rc;
use std::str::FromStr;

const BUFFER_BYTES: usize = 1 << 16;

/// What needs no `use`.
pub mod prelude {
    pub use std::cell::RefCell;
    pub use std::cmp::{self, max, min, Ordering, Reverse};
    pub use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, VecDeque};
    pub use std::rc::Rc;

    pub struct Solution;

    #[derive(Clone, Debug, Eq, PartialEq)]
    pub struct ListNode {
        pub val: i32,
        pub next: Option<Box<ListNode>>,
    }

    impl ListNode {
        pub fn new(val: i32) -> Self {
            ListNode { val, next: None }
        }
    }

    #[derive(Debug, Eq, PartialEq)]
    pub struct TreeNode {
        pub val: i32,
        pub left: Option<Rc<RefCell<TreeNode>>>,
        pub right: Option<Rc<RefCell<TreeNode>>>,
    }

    impl TreeNode {
        pub fn new(val: i32) -> Self {
            TreeNode { val, left: None, right: None }
        }
    }
}

extern "C" {
    fn atexit(handler: extern "C" fn()) -> i32;
    fn dup(descriptor: i32) -> i32;
    fn dup2(descriptor: i32, replaced: i32) -> i32;
    fn _exit(status: i32) -> !;
}

fn end(status: i32) -> ! {
    let _ = std::io::stdout().flush();
    unsafe { _exit(status) }
}

fn fail(message: &str) -> ! {
    let _ = std::io::stdout().flush();
    eprintln!("{}", message);
    end(1)
}

extern "C" fn refuse_exit() {
    fail("the code called exit before the function returned");
}

pub struct Driver {
    /// The function that is being called, for messages.
    pub called: &'static str,
    /// Between the parts of one result. The result of a method is all on one line.
    line_break: u8,
    /// The type of the value that is being read or written.
    described: &'static str,
    input: Bytes<BufReader<File>>,
    output: BufWriter<File>,
    token: Vec<u8>,
}

impl Driver {
    /// From here on, what the author prints goes to standard error.
    pub fn start(line_break: u8) -> Driver {
        let (input, output) = unsafe { (File::from_raw_fd(dup(0)), File::from_raw_fd(dup(1))) };
        unsafe {
            dup2(2, 1);
            atexit(refuse_exit);
        }
        Driver {
            called: "",
            line_break,
            described: "",
            input: BufReader::with_capacity(BUFFER_BYTES, input).bytes(),
            output: BufWriter::with_capacity(BUFFER_BYTES, output),
            token: Vec::new(),
        }
    }

    pub fn read<T: Parameter>(&mut self, described: &'static str) -> T {
        self.described = described;
        let mut sizes = [0; 2];
        for (size, brackets) in sizes.iter_mut().zip(described.split('[').skip(1)) {
            let fixed = brackets.trim_end_matches(']').parse();
            *size = fixed.unwrap_or_else(|_| self.parse());
        }
        T::read(self, &sizes)
    }

    pub fn write<T: Returned + ?Sized>(&mut self, value: &T, described: &'static str) {
        self.described = described;
        let sizes = [value.length(), value.width()];
        if described.ends_with("[][]") {
            self.print(format_args!("{} {}", sizes[0], sizes[1]));
        } else if T::DIMENSIONS > 0 {
            self.print(format_args!("{}", sizes[0]));
        }
        value.write(self, &sizes);
        self.print(format_args!("\n"));
    }

    /// Nothing is dropped: that would cost time, and stack for a long list.
    pub fn finish(&mut self) -> ! {
        let _ = self.output.flush();
        end(0)
    }

    fn print(&mut self, text: std::fmt::Arguments) {
        let _ = self.output.write_fmt(text);
    }

    /// What comes before the item at `index` of a row.
    fn separate(&mut self, index: usize) {
        let _ = self.output.write_all(&[if index > 0 { b' ' } else { self.line_break }]);
    }

    fn is_quoted(&self) -> bool {
        self.described.starts_with("text") || self.described.starts_with("char")
    }

    fn write_string(&mut self, text: &str) {
        if !self.is_quoted() {
            return self.print(format_args!("{}", text));
        }
        let mut quoted = String::with_capacity(text.len());
        for letter in text.chars() {
            match letter {
                '"' | '\\' => quoted.extend(['\\', letter]),
                '\n' => quoted.push_str("\\n"),
                '\0'..='\x1f' => quoted.push_str(&format!("\\x{:02x}", letter as u8)),
                _ => quoted.push(letter),
            }
        }
        self.print(format_args!("\"{}\"", quoted));
    }

    /// The values of a list or a tree, with None for a missing child.
    fn write_places(&mut self, places: &[Option<i64>]) {
        let count = places.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        self.print(format_args!("{}", count));
        for (index, place) in places[..count].iter().enumerate() {
            self.separate(index);
            match place {
                Some(value) => self.print(format_args!("{}", value)),
                None => self.print(format_args!("null")),
            }
        }
    }

    fn read_byte(&mut self) -> u8 {
        match self.input.next() {
            Some(Ok(letter)) => letter,
            _ => fail("the input ends before all the parameters are read"),
        }
    }

    fn read_string(&mut self) -> String {
        if !self.is_quoted() {
            return self.read_token().to_owned();
        }
        while self.read_byte() != b'"' {}
        let mut text = String::new();
        loop {
            match self.read_byte() {
                b'"' => return text,
                b'\\' => text.push(self.read_byte() as char),
                letter => text.push(letter as char),
            }
        }
    }

    pub fn read_token(&mut self) -> &str {
        self.token.clear();
        while let Some(Ok(letter)) = self.input.next() {
            if letter > b' ' {
                self.token.push(letter);
            } else if !self.token.is_empty() {
                break;
            }
        }
        if self.token.is_empty() {
            fail("the input ends before all the parameters are read");
        }
        std::str::from_utf8(&self.token).unwrap_or_else(|_| fail("the input is not UTF-8"))
    }

    fn parse<T: FromStr>(&mut self) -> T {
        let parsed = self.read_token().parse();
        parsed.unwrap_or_else(|_| fail("the input does not fit the parameters"))
    }
}

/// A panic leaves main, and is not to be reported as a call of exit.
impl Drop for Driver {
    fn drop(&mut self) {
        end(101)
    }
}

pub trait Parameter {
    const DIMENSIONS: usize = 0;

    /// `sizes` begins with its own length, if it has one.
    fn read(driver: &mut Driver, sizes: &[usize]) -> Self;
}

pub trait Returned {
    const DIMENSIONS: usize = 0;

    fn length(&self) -> usize {
        0
    }

    fn width(&self) -> usize {
        0
    }

    /// `sizes` begins with the length that it must have, if it has one.
    fn write(&self, driver: &mut Driver, sizes: &[usize]);
}

macro_rules! scalars {
    ($parsed:ty, $format:literal, $($declared:ty)*) => {$(
        impl Parameter for $declared {
            fn read(driver: &mut Driver, _: &[usize]) -> Self {
                driver.parse::<$parsed>() as $declared
            }
        }

        impl Returned for $declared {
            fn write(&self, driver: &mut Driver, _: &[usize]) {
                driver.print(format_args!($format, self));
            }
        }
    )*};
}

scalars!(i64, "{}", i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
scalars!(f64, "{:?}", f32 f64);
scalars!(bool, "{}", bool);

impl Parameter for char {
    fn read(driver: &mut Driver, _: &[usize]) -> Self {
        driver.read_string().remove(0)
    }
}

impl Returned for char {
    fn write(&self, driver: &mut Driver, _: &[usize]) {
        driver.write_string(self.encode_utf8(&mut [0; 4]));
    }
}

impl Parameter for String {
    fn read(driver: &mut Driver, _: &[usize]) -> Self {
        driver.read_string()
    }
}

impl Returned for String {
    fn write(&self, driver: &mut Driver, _: &[usize]) {
        driver.write_string(self);
    }
}

impl Returned for () {
    fn write(&self, driver: &mut Driver, _: &[usize]) {
        driver.print(format_args!("null"));
    }
}

impl Parameter for &str {
    fn read(driver: &mut Driver, sizes: &[usize]) -> Self {
        Box::leak(String::read(driver, sizes).into_boxed_str())
    }
}

impl Returned for str {
    fn write(&self, driver: &mut Driver, _: &[usize]) {
        driver.write_string(self);
    }
}

impl<T: Parameter> Parameter for Vec<T> {
    const DIMENSIONS: usize = T::DIMENSIONS + 1;

    fn read(driver: &mut Driver, sizes: &[usize]) -> Self {
        (0..sizes[0]).map(|_| T::read(driver, &sizes[1..])).collect()
    }
}

/// What a reference points to is never freed.
macro_rules! references {
    ($($declared:ty => $owned:ty),*) => {$(
        impl<T: Parameter> Parameter for $declared {
            const DIMENSIONS: usize = <$owned>::DIMENSIONS;

            fn read(driver: &mut Driver, sizes: &[usize]) -> Self {
                let leaked: &mut $owned = Box::leak(Box::new(<$owned>::read(driver, sizes)));
                leaked
            }
        }
    )*};
}

references!(&T => T, &mut T => T, &[T] => Vec<T>, &mut [T] => Vec<T>);

impl<T: Returned> Returned for [T] {
    const DIMENSIONS: usize = T::DIMENSIONS + 1;

    fn length(&self) -> usize {
        self.len()
    }

    fn width(&self) -> usize {
        self.first().map_or(0, T::length)
    }

    fn write(&self, driver: &mut Driver, sizes: &[usize]) {
        let has_free_rows = driver.described.ends_with("[*]");
        if self.len() != sizes[0] && !has_free_rows {
            fail(&format!("{} returned rows of different lengths", driver.called));
        }
        for (index, item) in self.iter().enumerate() {
            if T::DIMENSIONS == 0 {
                driver.separate(index + has_free_rows as usize);
            } else if has_free_rows {
                driver.separate(0);
                driver.print(format_args!("{}", item.length()));
            }
            item.write(driver, &sizes[1..]);
        }
    }
}

/// Each is printed as what it points to.
macro_rules! pointers {
    ($([$($bounds:tt)*] $declared:ty => $target:ty),*) => {$(
        impl<T: $($bounds)*> Returned for $declared {
            const DIMENSIONS: usize = <$target>::DIMENSIONS;

            fn length(&self) -> usize {
                <$target>::length(self)
            }

            fn width(&self) -> usize {
                <$target>::width(self)
            }

            fn write(&self, driver: &mut Driver, sizes: &[usize]) {
                <$target>::write(self, driver, sizes)
            }
        }
    )*};
}

pointers!([Returned] Vec<T> => [T], [Returned + ?Sized] &T => T, [Returned + ?Sized] &mut T => T);

pub type List<T> = Option<Box<T>>;
pub type Tree<T> = Option<Rc<RefCell<T>>>;

/// The generated code implements these two for the nodes, which may be the author's own.
pub trait ListFields: Sized {
    fn make(value: i32, next: List<Self>) -> Self;
    fn fields(&self) -> (i64, &List<Self>);
}

pub trait TreeFields: Sized {
    fn make(value: i32) -> Self;
    fn fields(&mut self) -> (i64, [&mut Tree<Self>; 2]);
}

impl<T: ListFields> Parameter for List<T> {
    fn read(driver: &mut Driver, _: &[usize]) -> Self {
        let values: Vec<i32> = (0..driver.parse::<usize>()).map(|_| driver.parse()).collect();
        values.iter().rev().fold(None, |next, &value| Some(Box::new(T::make(value, next))))
    }
}

/// Only unsafe code can make a cycle of boxes.
impl<T: ListFields> Returned for List<T> {
    fn write(&self, driver: &mut Driver, _: &[usize]) {
        let mut places = Vec::new();
        let mut seen = HashSet::new();
        let mut rest = self;
        while let Some(node) = rest {
            if !seen.insert(&**node as *const T) {
                return driver.print(format_args!("cycle"));
            }
            let (value, next) = node.fields();
            places.push(Some(value));
            rest = next;
        }
        driver.write_places(&places);
    }
}

impl<T: TreeFields> Parameter for Tree<T> {
    fn read(driver: &mut Driver, _: &[usize]) -> Self {
        let nodes: Vec<Tree<T>> = (0..driver.parse::<usize>())
            .map(|_| driver.read_token().parse().ok())
            .map(|place| place.map(|value| Rc::new(RefCell::new(T::make(value)))))
            .collect();
        let mut children = nodes.iter().skip(1).cloned();
        for node in nodes.iter().flatten() {
            for link in node.borrow_mut().fields().1 {
                *link = children.next().flatten();
            }
        }
        nodes.into_iter().next().flatten()
    }
}

impl<T: TreeFields> Returned for Tree<T> {
    fn write(&self, driver: &mut Driver, _: &[usize]) {
        let mut places = Vec::new();
        let mut seen = HashSet::new();
        let mut waiting = VecDeque::from([self.clone()]);
        while let Some(place) = waiting.pop_front() {
            match place {
                None => places.push(None),
                Some(node) if !seen.insert(Rc::as_ptr(&node)) => {
                    return driver.print(format_args!("cycle"));
                }
                Some(node) => {
                    let mut node = node.borrow_mut();
                    let (value, links) = node.fields();
                    places.push(Some(value));
                    waiting.extend(links.map(|link| link.clone()));
                }
            }
        }
        driver.write_places(&places);
    }
}
