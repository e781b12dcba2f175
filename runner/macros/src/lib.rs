//! Builds a day's table of solutions from its functions, and its tests from its examples.
//!
//! The macros are called in another crate than the day's library, so they read its source files.

mod annotated;
mod day_tests;
mod list;
mod plain;
mod sources;
mod table;

use cases::Id;
use proc_macro2::TokenStream;
use quote::quote;
use std::path::{Path, PathBuf};
use std::{env, fs};
use table::DayCrate;

/// What a macro writes, or else its message for the user.
type Code = Result<TokenStream, String>;

/// A day's whole `src/main.rs`: its own binary, and the tests of its examples and its record.
#[proc_macro]
pub fn main(_: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand(|folder| {
        let day = match calling_day(folder).and_then(|day| day.table()) {
            Ok(day) => day,
            // Without a `main` there would be a second error.
            Err(message) => return Ok(quote!(::core::compile_error! { #message } fn main() {})),
        };
        Ok(quote! {
            static LINKED: ::puzzle::Linked = ::puzzle::Linked { days: &[#day] };

            fn main() -> ::std::process::ExitCode {
                ::puzzle::standalone::main(&LINKED)
            }

            #[cfg(test)]
            ::puzzle::tests!();
        })
    })
}

/// The tests that `main!` stands for.
#[proc_macro]
pub fn tests(_: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand(|folder| Ok(day_tests::all(&calling_day(folder)?)))
}

/// A `puzzle::day::Linked` that holds each day among the calling crate's dependencies.
#[proc_macro]
pub fn linked(_: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand(list::all_days)
}

/// Runs `build` on the calling crate's folder, and turns its complaint into a compile error.
fn expand(build: impl Fn(&Path) -> Code) -> proc_macro::TokenStream {
    let folder = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    build(&folder).unwrap_or_else(|message| quote!(::core::compile_error! { #message })).into()
}

fn calling_day(folder: &Path) -> Result<DayCrate, String> {
    let name = env::var("CARGO_PKG_NAME").unwrap_or_default();
    let id = Id::from_crate_name(&name);
    DayCrate::read(id.ok_or(format!("name this crate like `day2023_02`, not `{name}`"))?, folder)
}

/// The values that the compiler was given for `flag`. In an editor there are none.
fn compiler_arguments(flag: &str) -> Vec<String> {
    let mut arguments = Vec::new();
    for argument in env::args_os() {
        let argument = argument.to_string_lossy();
        // Cargo puts a long command line into a file.
        match argument.strip_prefix('@').map(fs::read_to_string) {
            Some(Ok(lines)) => arguments.extend(lines.lines().map(str::to_owned)),
            _ => arguments.push(argument.into_owned()),
        }
    }
    arguments.windows(2).filter(|pair| pair[0] == flag).map(|pair| pair[1].clone()).collect()
}
