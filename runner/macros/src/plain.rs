//! The solutions of a day that has no attributes: its public `parse`, `part1`, `part2` and `solve`.
//!
//! The calls are compiled in a different crate from those functions, so the compiler can't point at a
//! signature that doesn't fit. Instead each value passes through a trait of its own, whose error
//! names the function's line.

use crate::table::{DayCrate, Generator, Solution};
use cases::Part;
use proc_macro2::TokenStream;
use quote::quote;
use source::Function;
use std::ptr;

/// A function that another crate can call.
struct Found<'a> {
    function: &'a Function,
    path: TokenStream,
    /// Its `cfg`s. If it has a version for each platform, then one of them is always there.
    conditions: &'a [TokenStream],
}

pub fn solutions(day: &DayCrate) -> Result<Vec<Solution<'_>>, String> {
    let mut solutions: Vec<Solution> = Vec::new();
    for module in [None].into_iter().chain(day.library.public_modules.iter().map(Some)) {
        let parse = find(day, module, "parse").or_else(|| find(day, None, "parse"));
        // If `part1` or `part2` is there, `solve` is only a helper.
        let solves_both = Part::BOTH.iter().all(|part| find(day, module, part.key()).is_none());
        let generator = if parse.is_some() { Generator::Shared } else { Generator::None };
        for part in Part::BOTH {
            let wanted = if solves_both { "solve" } else { part.key() };
            let Some(found) = find(day, module, wanted) else { continue };
            let Found { function: solver, conditions, .. } = found;
            // A module's `solve` is a helper too, unless it has exactly one parameter.
            let is_helper = solves_both && module.is_some() && solver.signature.parameter.is_none();
            // A function that the root re-exports counts once.
            let is_known = solutions.iter().any(|it| it.part == part && ptr::eq(it.solver, solver));
            if !is_helper && !is_known {
                solutions.push(Solution {
                    solver,
                    conditions,
                    part,
                    name: module,
                    generator,
                    solves_both,
                    call: call(day, parse.as_ref(), &found, solves_both),
                });
            }
        }
    }
    // A function of the root that has the name of a missing solver must lack its `pub`.
    for function in day.library.functions.iter().filter(|function| function.modules.is_empty()) {
        let name = &function.signature.name;
        let would_solve = |part: Part| {
            (name == part.key() || name == "solve" && solutions.is_empty())
                && solutions.iter().all(|solution| solution.part != part)
        };
        if Part::BOTH.into_iter().any(would_solve) {
            let problem = format!("the runner can't call this; write `pub fn {name}`");
            return Err(day.at(function, &problem));
        }
    }
    Ok(solutions)
}

/// The public function called `name` in a module of the crate's root, or in the root itself.
fn find<'a>(day: &'a DayCrate, module: Option<&String>, name: &str) -> Option<Found<'a>> {
    let versions = day.library.public_functions(module, name);
    let conditions = if let [only] = versions[..] { &only.conditions[..] } else { &[] };
    let module = module.map(|module| format!("{module}::")).unwrap_or_default();
    let path = format!("::{}::{module}{name}", day.id.crate_name()).parse().ok()?;
    Some(Found { function: versions.first()?, path, conditions })
}

/// The code that parses the text, and hands the result to the solver.
fn call(day: &DayCrate, parse: Option<&Found>, solver: &Found, solves_both: bool) -> TokenStream {
    let example = if solves_both { "(u64, u64)" } else { "u64" };
    let parsed = parse.map_or(quote!(()), |parse| call_with(day, parse, false, "Vec<&str>"));
    let answer = call_with(day, solver, parse.is_some(), example);
    let (name, shown) = (&solver.function.signature.name, quote!(::core::fmt::Display));
    let remedy = format!("write `-> {example}`, where any type with `Display` can replace `u64`");
    let problem = format!("`{name}` returns `{{Self}}`, which the runner can't show; {remedy}");
    let problem = day.at(solver.function, &problem);
    let (values, types) = if solves_both {
        (quote!(&self.0, &self.1), quote!(<A: #shown, B: #shown> Answers for (A, B)))
    } else {
        (quote!(self), quote!(<A: #shown> Answers for A))
    };
    quote! {
        use ::puzzle::call::{Bare as _, Call, Returned};
        #[diagnostic::on_unimplemented(message = #problem)]
        trait Answers { fn show(&self, call: &mut Call); }
        #[diagnostic::do_not_recommend]
        impl #types { fn show(&self, call: &mut Call) { call.has_solved(&[#values]) } }

        let text = call.text;
        let mut parsed = #parsed;
        if call.has_parsed(&mut parsed) {
            Answers::show(&#answer, call);
        }
        Ok(())
    }
}

/// The expression that calls a function on the text or, if that `is_parsed`, on the result.
/// The `example` is a return type, for the signature that an error suggests.
fn call_with(day: &DayCrate, found: &Found, is_parsed: bool, example: &str) -> TokenStream {
    let (function, path, name) = (found.function, &found.path, &found.function.signature.name);
    let has_parse = day.library.functions.iter().any(|it| it.signature.name == "parse");
    let is_parse_unseen = has_parse && !is_parsed && name != "parse";
    let remedy = if is_parse_unseen { "make `parse` public, or write" } else { "write" };
    let advice = |takes: &str| {
        let head = format!("pub fn {name}(input: &{takes}) -> {example}");
        day.at(function, &format!("the runner can't call `{name}`; {remedy} it as in `{head}`"))
    };
    let (value, problem) = if is_parsed {
        (quote!(&parsed), advice("{Self}") + ", since that is what `parse` gives")
    } else {
        (quote!(text), advice("str"))
    };
    let argument = match &function.signature.parameter {
        _ if function.signature.returns.is_empty() => None,
        Some((_, takes)) if is_parsed && takes.starts_with("&mut") => Some(quote!(&mut parsed)),
        Some((_, takes)) if takes.starts_with('&') => Some(quote!(Fits::fit(#value))),
        Some(_) if is_parsed => Some(quote!(parsed)),
        _ => None,
    };
    let fits = quote! {
        #[diagnostic::on_unimplemented(message = #problem)]
        trait Fits<A: ?Sized> { fn fit(&self) -> &A; }
    };
    // Nothing fits here, but only the compiler can name the type that `parse` gives.
    let Some(argument) = argument else { return quote!({ #fits *Fits::fit(#value) }) };
    quote!({
        #fits
        #[diagnostic::do_not_recommend]
        impl<A: ?Sized, T: ::core::borrow::Borrow<A>> Fits<A> for T { fn fit(&self) -> &A { self.borrow() } }
        Returned(#path(#argument)).value(call)?
    })
}
