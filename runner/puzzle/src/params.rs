//! Values that an example sets differently from the real puzzle.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;
use std::sync::{PoisonError, RwLock};

/// An example's `params` table.
pub type Params = BTreeMap<String, String>;

/// Global, not per thread, so that a solver's own threads see it too.
static CURRENT: RwLock<Params> = RwLock::new(Params::new());

/// The value that the running example gives `name` in its `params`, or else `real`.
///
/// It takes a lock, so read it once, outside a hot loop.
///
/// ```
/// // With `params = { size = 7 }`, an example gets 7.
/// let size: usize = puzzle::param("size", 71);
/// assert_eq!(size, 71);
/// ```
///
/// # Panics
/// If the example's value isn't a `T`.
#[track_caller]
pub fn param<T: FromStr<Err: Display>>(name: &str, real: T) -> T {
    let params = CURRENT.read().unwrap_or_else(PoisonError::into_inner);
    match params.get(name).map(|value| (value, value.parse())) {
        None => real,
        Some((_, Ok(value))) => value,
        Some((value, Err(error))) => panic!(
            "the example's `{name} = {value}` is no {}: {error}; correct it in puzzle.toml",
            std::any::type_name::<T>()
        ),
    }
}

/// Makes these the ones that [`param`] reads.
pub fn set_params(params: &Params) {
    CURRENT.write().unwrap_or_else(PoisonError::into_inner).clone_from(params);
}
