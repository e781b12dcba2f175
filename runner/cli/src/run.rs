//! A run of some days.
//!
//! A `plan` says what is wanted. The `agenda` turns that into steps, each one part on one case,
//! and `workers` solve those in child processes. `day` judges them in order, and gives a `row` for
//! each to the `table` or to `json`.

mod accept;
mod agenda;
mod day;
mod json;
mod plan;
mod row;
mod table;
pub mod times;
mod workers;

pub use plan::{Accept, Plan, Solutions, Style};
pub use row::Row;
pub use workers::Interrupted;

use crate::build::Programs;
use crate::output::terminal;
use crate::workspace::Project;
use agenda::{Agenda, DayAgenda};
use anyhow::Result;
use cases::id::Id;
use cases::workspace::name_of;
use day::DayRun;
use workers::Workers;

/// Receives a run's results as they come.
trait View {
    /// The rows that follow are this day's.
    fn day(&mut self, _id: Id, _title: &str) {}

    /// One result.
    fn row(&mut self, _row: &Row) {}

    /// No more will come.
    fn finish(&mut self) {}
}

struct Hidden;

impl View for Hidden {}

/// Runs the days, shows each result as it comes, and gives them all.
pub fn days(project: &Project, plan: &Plan, programs: &Programs) -> Result<Vec<Row>> {
    days_until(project, plan, programs, &|| false)
}

/// Like [`days`], but it ends with [`Interrupted`] once `should_stop` says so.
pub fn days_until(
    project: &Project,
    plan: &Plan,
    programs: &Programs,
    should_stop: &dyn Fn() -> bool,
) -> Result<Vec<Row>> {
    let Agenda { days, steps } = Agenda::new(project, plan, programs)?;
    let mut workers = Workers::start(steps, plan, programs.days.len(), should_stop)?;
    let mut view: Box<dyn View> = match plan.style {
        Style::Table => Box::new(table::Table::new(plan.solutions != Solutions::Default)),
        Style::Json => Box::new(json::Json),
        Style::Hidden => Box::new(Hidden),
    };
    let mut rows = Vec::new();
    for agenda in &days {
        view.day(agenda.id, &agenda.title);
        let day = DayRun { project, plan, programs, agenda, view: &mut *view, rows: Vec::new() };
        rows.extend(day.run(&mut workers)?);
    }
    view.finish();
    times::remember(project, plan, &rows);
    if plan.cases.has_input() {
        say_where_inputs_go(project, &days, &rows);
    }
    Ok(rows)
}

fn say_where_inputs_go(project: &Project, days: &[DayAgenda], rows: &[Row]) {
    let lacking: Vec<_> = days.iter().filter(|day| day.lacks_a_file).map(|day| day.id).collect();
    let Some((&id, others)) = lacking.split_first() else { return };
    let others =
        if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
    let has_examples = rows.iter().any(|row| lacking.contains(&row.id) && row.example().is_some());
    let instead = if has_examples { ", so only examples ran" } else { "" };
    let path = name_of(&project.inputs.input(id));
    terminal::note(format!(
        "no input for {id}{others}{instead}\n\
         save yours as {path}, or get it with `cargo day fetch {id}`"
    ));
}
