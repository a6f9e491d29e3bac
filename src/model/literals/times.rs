//! Times of day and lengths of time, both counted in minutes.

use super::numbers::{cardinal, is_digits};
use crate::syntax::{Word, Words};

pub(super) fn time(words: &[Word]) -> Option<i32> {
    match words.after("minus") {
        Some(words) => elapsed_time(words)?.checked_neg(),
        None => elapsed_time(words).or_else(|| clock_time(words)),
    }
}

/// `2 hours`, `10 minutes` or `2 hours 10 minutes`.
fn elapsed_time(words: &[Word]) -> Option<i32> {
    let count = cardinal(words.first().filter(|_| matches!(words.len(), 2 | 4))?)?;
    let hours = || count.checked_mul(60);
    if words.are("_ minute/minutes") {
        Some(count)
    } else if words.are("_ hour/hours") {
        hours()
    } else if words.are("_ hour/hours _ minute/minutes") {
        hours()?.checked_add(cardinal(&words[2])?)
    } else {
        None
    }
}

/// `9 AM` or `11:45 pm`, as minutes since midnight.
pub(crate) fn clock_time(words: &[Word]) -> Option<i32> {
    let [clock] = words.before("am/pm")? else { return None };
    let field =
        |digits: &str| (is_digits(digits) && digits.len() <= 2).then(|| digits.parse().ok())?;
    let (hours, minutes) = match clock.folded().split_once(':') {
        Some((hours, minutes)) => (field(hours)?, field(minutes)?),
        None => (cardinal(clock)?, 0),
    };
    let is_afternoon = words.are("_ pm");
    let is_valid = (i32::from(is_afternoon)..=12).contains(&hours) && minutes < 60;
    is_valid.then(|| (hours % 12 + if is_afternoon { 12 } else { 0 }) * 60 + minutes)
}
