//! The solutions of a day that has no attributes: its public `parse`, `part1`, `part2` and `solve`.
//!
//! The calls are compiled in another crate than those functions, so the compiler can't point at a
//! signature that doesn't fit. Instead each value passes through a trait of its own, whose error
//! names the function's line.

use crate::Code;
use crate::table::{DayCrate, Generator, Solution};
use cases::Part;
use proc_macro2::TokenStream;
use quote::quote;
use source::Function;
use std::ptr;

/// A function, and the path by which another crate calls it.
type Found<'a> = (&'a Function, TokenStream);

pub fn solutions(day: &DayCrate) -> Result<Vec<Solution<'_>>, String> {
    let mut solutions: Vec<Solution> = Vec::new();
    for name in [None].into_iter().chain(day.library.public_modules.iter().map(Some)) {
        let parse = find(day, name, "parse").or_else(|| find(day, None, "parse"));
        // Beside a function for each part, one that is called `solve` is only a helper.
        let solves_both = Part::BOTH.iter().all(|part| find(day, name, part.key()).is_none());
        let generator = if parse.is_some() { Generator::Shared } else { Generator::None };
        for part in Part::BOTH {
            let wanted = if solves_both { "solve" } else { part.key() };
            let Some(found @ (solver, _)) = &find(day, name, wanted) else { continue };
            // What the crate's root takes from a module is no second solution.
            if !solutions.iter().any(|known| known.part == part && ptr::eq(known.solver, *solver)) {
                let call = call(day, parse.as_ref(), found, solves_both)?;
                solutions.push(Solution { solver, part, name, generator, solves_both, call });
            }
        }
    }
    for function in day.library.functions.iter().filter(|function| function.modules.is_empty()) {
        let name = &function.signature.name;
        let is_meant = |part: Part| {
            (name == part.key() || name == "solve" && solutions.is_empty())
                && solutions.iter().all(|solution| solution.part != part)
        };
        if Part::BOTH.into_iter().any(is_meant) {
            let problem = format!("the runner can't call this; write `pub fn {name}`");
            return Err(day.at(function, &problem));
        }
    }
    Ok(solutions)
}

/// The public function called `name` in a module of the crate's root, or in the root itself.
fn find<'a>(day: &'a DayCrate, module: Option<&String>, name: &str) -> Option<Found<'a>> {
    let is_exported = |function: &Function, words: &[String]| {
        let own = function.signature.name.as_str();
        let is_named = words.windows(3).any(|words| words == [own, "as", name])
            || own == name && words.iter().any(|word| word == name || word == "*");
        is_named && function.modules.last().is_none_or(|last| words.contains(last))
    };
    let public = || day.library.functions.iter().filter(|function| function.signature.is_public);
    let written = public().find(|it| it.signature.name == name && it.modules.iter().eq(module));
    let exports = || day.library.exports.iter().filter(|_| module.is_none());
    let exported = public().find(|function| exports().any(|words| is_exported(function, words)));
    let module = module.map(|module| format!("{module}::")).unwrap_or_default();
    let path = format!("::{}::{module}{name}", day.id.crate_name());
    Some((written.or(exported)?, path.parse().ok()?))
}

/// The code that parses the text, and hands the result to the solver.
fn call(day: &DayCrate, parse: Option<&Found>, solver: &Found, solves_both: bool) -> Code {
    let returns = if solves_both { "(u64, u64)" } else { "u64" };
    let parsed = parse.map_or(Ok(quote!(())), |parse| call_with(day, parse, None, "Vec<&str>"))?;
    let answer = call_with(day, solver, parse.map(|(parse, _)| *parse), returns)?;
    let (name, shown) = (&solver.0.signature.name, quote!(::core::fmt::Display));
    let remedy = format!("write `-> {returns}`, or any other type with `Display` for a `u64`");
    let problem = format!("`{name}` returns `{{Self}}`, which the runner can't show; {remedy}");
    let problem = day.at(solver.0, &problem);
    let (values, types) = if solves_both {
        (quote!(&self.0, &self.1), quote!(<A: #shown, B: #shown> Answers for (A, B)))
    } else {
        (quote!(self), quote!(<A: #shown> Answers for A))
    };
    Ok(quote! {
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
    })
}

/// The expression that calls a function on what `parse` has given, or else on the text.
fn call_with(day: &DayCrate, found: &Found, parse: Option<&Function>, returns: &str) -> Code {
    let ((function, path), name) = (found, &found.0.signature.name);
    let advice = |takes: &str| {
        let head = format!("pub fn {name}(input: &{takes}) -> {returns}");
        day.at(function, &format!("the runner can't call `{name}`; write it as in `{head}`"))
    };
    let (value, problem) = if parse.is_some() {
        (quote!(&parsed), advice("{Self}") + ", since that is what `parse` gives")
    } else {
        (quote!(text), advice("str"))
    };
    let argument = match (&function.signature.parameter, parse) {
        _ if function.signature.returns.is_empty() => None,
        (Some((_, takes)), Some(_)) if takes.starts_with("&mut") => Some(quote!(&mut parsed)),
        (Some((_, takes)), _) if takes.starts_with('&') => Some(quote!(Fits::fit(#value))),
        (Some(_), Some(_)) => Some(quote!(parsed)),
        _ => None,
    };
    let argument = argument.ok_or_else(|| advice(parse.map_or("str", parsed_type)))?;
    Ok(quote!({
        #[diagnostic::on_unimplemented(message = #problem)]
        trait Fits<A: ?Sized> { fn fit(&self) -> &A; }
        #[diagnostic::do_not_recommend]
        impl<A: ?Sized, T: ::core::borrow::Borrow<A>> Fits<A> for T { fn fit(&self) -> &A { self.borrow() } }
        Returned(#path(#argument)).value(call)?
    }))
}

/// The type that `parse` gives, for a message, as far as its signature alone tells.
fn parsed_type(parse: &Function) -> &str {
    let returns = &parse.signature.returns;
    let inner = returns.split_once("Result<").or(returns.split_once("Option<"));
    inner.and_then(|(_, inner)| inner.strip_suffix('>')).unwrap_or(returns)
}
