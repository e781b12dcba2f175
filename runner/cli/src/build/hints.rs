//! What to do about compiler errors that don't say so themselves, mostly in `aoc-runner`'s code.

const IN_SOLVER: &str = "attribute macro `aoc`";
const NAME_CLASH: &str = "`#[aoc]` needs the names `Result` and `Box` for itself; rename your type, or write `io::Result` in full";
const PLAIN_FORM: &str = "or drop the attributes and `aoc_lib!`, and write plain functions: `pub fn parse`, `part1` and `part2`";

/// What the errors say, and the remedy. Causes come before the errors that they lead to.
const HINTS: [(&[&str], &str); 14] = [
    (&["generic argument", IN_SOLVER, "Result"], NAME_CLASH),
    (&["generic argument", IN_SOLVER, "Box"], NAME_CLASH),
    (
        &["A generator is already defined"],
        "a day's generator can't stand beside a part's; give each part its own, as with \
         `#[aoc_generator(day1, part1)]` and `#[aoc_generator(day1, part2)]`",
    ),
    (&["Generators must be defined before"], "move the generator above its solvers"),
    (
        &["message: explicit panic"],
        "a solver returns its answer; give it a return type, such as `-> u64`",
    ),
    (&["cannot find output type"], "a generator returns what it parsed; give it a return type"),
    (
        &["`impl Trait` is not allowed", "#[aoc"],
        "name the type that the function returns, such as `-> u64` or `-> String`, not `impl …`",
    ),
    (
        &["missing lifetime specifier", "to declare that the trait object captures"],
        "a solver can't return borrowed data; return a `String`, as with `.to_owned()`",
    ),
    (
        &["missing lifetime specifier", "#[aoc("],
        "a generator can't return borrowed data; drop its attribute and call it from each solver",
    ),
    (
        &["expected mutable reference", IN_SOLVER],
        "a solver can't change its input; take `&[T]` or `&T`, and work on a `.to_vec()` or `.clone()`",
    ),
    (&["found `&_`", IN_SOLVER], "a solver borrows its input; take `&[T]` or `&T`"),
    (
        &["Borrow<str>` is not satisfied", IN_SOLVER],
        "a solver gets the output of any generator above it; to take `&str`, give it a name, as \
         with `#[aoc(day1, part1, raw)]`, and move it above the generator",
    ),
    (
        &["Borrow<", "is not satisfied", IN_SOLVER],
        "a solver takes a reference to what its generator returns or, with no generator, `&str`",
    ),
    (&["unresolved import", "`Factory`"], "end src/lib.rs with `aoc_lib! { year = … }`"),
];

/// The remedy for the compiler's `errors`, if they are of a known kind.
pub fn find(errors: &str) -> Option<String> {
    let fits = |signs: &[&str]| signs.iter().all(|sign| errors.contains(sign));
    let (_, hint) = HINTS.iter().find(|(signs, _)| fits(signs))?;
    Some(format!("{hint};\n      {PLAIN_FORM}"))
}
