//! Turns the list of days in `days/Cargo.toml` into a table.

use crate::compiler_arguments;
use crate::table::DayCrate;
use cases::Id;
use cases::workspace::day_path;
use proc_macro2::TokenStream;
use quote::quote;
use std::fs;
use std::path::Path;

/// The `Linked` for the list in `folder`, with the days that this build has turned on.
pub fn all_days(folder: &Path) -> Result<TokenStream, String> {
    let root = folder.with_file_name("");
    let mut days = Vec::new();
    for condition in compiler_arguments("--cfg") {
        let feature = condition.trim_start_matches("feature=").trim_matches('"');
        if let Some(id) = Id::from_crate_name(feature) {
            days.push(DayCrate::read(id, &root.join(day_path(&root, id)))?);
        }
    }
    days.sort_by_key(|day| day.id);
    let with_allocator: Vec<_> = days.iter().filter(|day| day.library.has_allocator).collect();
    if let [first, second, ..] = with_allocator[..] {
        return Err(format!(
            "{} and {} each set a #[global_allocator], and one program can have only one; put them \
             behind a feature, or use `cargo day` and `cargo day bench`, which can run a day alone",
            first.id, second.id
        ));
    }

    // The benchmarks count the heap with an allocator of their own, if the days leave room for one.
    let may_have_allocator = days.iter().flat_map(|day| day.sources.0.keys()).any(|file| {
        fs::read_to_string(root.join(file)).is_ok_and(|code| code.contains("global_allocator"))
    });
    let allocator = if may_have_allocator { quote!() } else { quote!($item) };
    let tables = days.iter().map(DayCrate::table).collect::<Result<Vec<_>, _>>()?;
    Ok(quote!({
        /// Keeps an item, unless a day may set a global allocator.
        #[allow(non_local_definitions)]
        #[macro_export]
        macro_rules! unless_a_day_has_an_allocator {
            ($item:item) => { #allocator };
        }
        ::puzzle::Linked { days: &[#(#tables),*] }
    }))
}
