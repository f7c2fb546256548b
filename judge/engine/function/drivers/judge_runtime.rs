//! Reads the parameters of the author's function and prints its result. The judge generates the
//! main that calls it.

use std::fs::File;
use std::io::{BufReader, BufWriter, Bytes, Read, Write};
use std::os::unix::io::FromRawFd;
use std::str::FromStr;

const BUFFER_BYTES: usize = 1 << 16;

/// What needs no `use`.
pub mod prelude {
    pub use std::cell::RefCell;
    pub use std::cmp::{self, max, min, Ordering, Reverse};
    pub use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, VecDeque};
    pub use std::rc::Rc;

    pub struct Solution;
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
    called: &'static str,
    input: Bytes<BufReader<File>>,
    output: BufWriter<File>,
    token: Vec<u8>,
}

impl Driver {
    /// From here on, what the author prints goes to standard error.
    pub fn start(called: &'static str) -> Driver {
        let (input, output) = unsafe { (File::from_raw_fd(dup(0)), File::from_raw_fd(dup(1))) };
        unsafe {
            dup2(2, 1);
            atexit(refuse_exit);
        }
        Driver {
            called,
            input: BufReader::with_capacity(BUFFER_BYTES, input).bytes(),
            output: BufWriter::with_capacity(BUFFER_BYTES, output),
            token: Vec::new(),
        }
    }

    pub fn read<T: Parameter>(&mut self) -> T {
        let mut sizes = [0; 2];
        for size in &mut sizes[..T::DIMENSIONS] {
            *size = self.parse::<i64>() as usize;
        }
        T::read(self, &sizes)
    }

    pub fn write<T: Returned + ?Sized>(&mut self, value: &T) {
        let sizes = [value.length(), value.width()];
        match T::DIMENSIONS {
            0 => {}
            1 => self.print(format_args!("{}", sizes[0])),
            _ => self.print(format_args!("{} {}", sizes[0], sizes[1])),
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

    fn read_token(&mut self) -> &str {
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
scalars!(char, "{}", char);
scalars!(String, "{}", String);

impl Parameter for &str {
    fn read(driver: &mut Driver, sizes: &[usize]) -> Self {
        Box::leak(String::read(driver, sizes).into_boxed_str())
    }
}

impl Returned for str {
    fn write(&self, driver: &mut Driver, _: &[usize]) {
        driver.print(format_args!("{}", self));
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
        if self.len() != sizes[0] {
            fail(&format!("{} returned rows of different lengths", driver.called));
        }
        for (index, item) in self.iter().enumerate() {
            if T::DIMENSIONS == 0 {
                let _ = driver.output.write_all(if index > 0 { b" " } else { b"\n" });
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
