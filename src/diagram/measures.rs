//! The standard figures of a test, each with its meaning.

use super::DiagramSource;
use crate::chart::{Chart, ChartForm, Mark, Role, Table, TableRow};
use crate::scenario::TestMeasure;

pub(super) fn chart(source: &DiagramSource) -> Chart {
    let row = |TestMeasure { name, quantity, meaning, .. }| {
        let cells = vec![Some(Mark { role: Role::Among, ..source.figure(&quantity).into() })];
        TableRow { name: name.to_owned(), cells, remark: meaning, bar: None }
    };
    let measures = source.scenario.as_test().map_or_default(|test| test.measures(source.scenario));
    Chart::new(
        "Measures",
        ChartForm::Table(Table {
            rows: measures.into_iter().map(row).collect(),
            ..Table::default()
        }),
    )
}
