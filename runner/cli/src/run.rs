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
pub mod steady;
mod table;
pub mod times;
mod workers;

pub use plan::{Accept, Plan, Solutions, Style};
pub use row::Row;
pub use workers::STOPPED;

use crate::build::Programs;
use crate::output::{terminal, usage};
use crate::workspace::Project;
use agenda::Agenda;
use anyhow::{Result, ensure};
use cases::Id;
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

/// Like [`days`], but it fails with [`STOPPED`] once `should_stop` says so.
pub fn days_until(
    project: &Project,
    plan: &Plan,
    programs: &Programs,
    should_stop: &(dyn Fn() -> bool + Sync),
) -> Result<Vec<Row>> {
    let (mut days, is_alone) = (Vec::new(), programs.days.len() == 1);
    for (&id, built) in &programs.days {
        days.push(Agenda::new(project, plan, id, built, is_alone)?);
    }
    days.retain(|day| !day.parts.is_empty() || !day.entries.is_empty());
    ensure!(!days.is_empty(), usage(plan.why_nothing_ran(programs)));
    let mut view: Box<dyn View> = match plan.style {
        Style::Table => Box::new(table::Table::new(plan.solutions != Solutions::Default)),
        Style::Json => Box::new(json::Json),
        Style::Hidden => Box::new(Hidden),
    };
    let steps: Vec<_> = days.iter().flat_map(Agenda::steps).map(|step| &**step).collect();
    let mut rows = Vec::new();
    Workers::run(&steps, plan, !is_alone, should_stop, |workers| -> Result<()> {
        for agenda in &days {
            view.day(agenda.id, &agenda.title);
            let day = DayRun { project, plan, programs, agenda, view: &mut *view, rows: vec![] };
            rows.extend(day.run(workers)?);
        }
        Ok(())
    })?;
    view.finish();
    let is_read = |name| rows.iter().any(|row| row.outcome.params_read.contains(name));
    for name in plan.params.keys().filter(|&name| !is_read(name)) {
        terminal::warning(format!("nothing read the parameter `{name}`"));
    }
    times::remember(project, plan, &rows);
    if plan.cases.has_input() {
        say_where_inputs_go(project, &days, &rows);
    }
    Ok(rows)
}

fn say_where_inputs_go(project: &Project, days: &[Agenda], rows: &[Row]) {
    let lacking: Vec<_> = days.iter().filter(|day| day.lacks_a_file).map(|day| day.id).collect();
    let Some((&id, others)) = lacking.split_first() else { return };
    let more = if others.is_empty() { "" } else { &format!(" and {} more", others.len()) };
    let has_examples = rows.iter().any(|row| lacking.contains(&row.id) && row.example().is_some());
    let instead = if has_examples { ", so only examples ran" } else { "" };
    let path = name_of(&project.inputs.input(id));
    terminal::note(format!("no input for {id}{more}{instead}"));
    terminal::note(format!("save yours as {path}, or get it with `cargo day fetch {id}`"));
}
