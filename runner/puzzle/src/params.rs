//! Values that an example sets differently from the real puzzle.

use cases::Params;
use std::collections::BTreeSet;
use std::fmt::Display;
use std::str::FromStr;
use std::sync::{PoisonError, RwLock};

/// Is told each name when it is first read.
pub type Listener = fn(&str);

struct Current {
    params: Params,
    read: BTreeSet<String>,
    listener: Option<Listener>,
}

/// Global, so that a solver's own threads see it too.
static CURRENT: RwLock<Current> =
    RwLock::new(Current { params: Params::new(), read: BTreeSet::new(), listener: None });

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
    let Some(value) = look_up(name) else { return real };
    let (kind, remedy) = (std::any::type_name::<T>(), "correct it in puzzle.toml or --param");
    match value.parse() {
        Ok(value) => value,
        Err(error) => panic!("the parameter `{name} = {value}` is no {kind}: {error}; {remedy}"),
    }
}

fn look_up(name: &str) -> Option<String> {
    let current = CURRENT.read().unwrap_or_else(PoisonError::into_inner);
    let value = current.params.get(name).cloned();
    if !current.read.contains(name) {
        if let Some(listener) = current.listener {
            listener(name);
        }
        drop(current);
        CURRENT.write().unwrap_or_else(PoisonError::into_inner).read.insert(name.to_owned());
    }
    value
}

/// Makes these the ones that [`param`] reads.
pub fn set(params: Params, listener: Option<Listener>) {
    let current = Current { params, read: BTreeSet::new(), listener };
    *CURRENT.write().unwrap_or_else(PoisonError::into_inner) = current;
}

/// The names that have been read since.
pub(crate) fn read() -> BTreeSet<String> {
    CURRENT.read().unwrap_or_else(PoisonError::into_inner).read.clone()
}
