//! The lines that find the size of a group, one for each rule of its derivation.

mod branch;
mod counting;

use super::PrintedCalculation;
use super::page::{GroupNaming, WorkingWriter, bracketed};
use crate::engine::{Derivation, Event, EventTerm, Rule, SumReason};
use crate::number::{Exactness, Ratio, ShownNumber, show};
use crate::text::capitalized;

impl WorkingWriter<'_> {
    /// Writes the way to a group, unless it has been found already, and returns its printed size.
    pub fn find(&mut self, group: &Derivation) -> ShownNumber {
        if let Some(found) = self.found.get(&group.event) {
            return found.clone();
        }
        let event = &group.event;
        let size = match &group.rule {
            Rule::Everyone | Rule::Counted => self.amount(&self.size(event)),
            Rule::Part(rates, of) => self.part(event, rates, of),
            Rule::Whole(rate, part) => {
                let (part, rate) = (self.find(part), self.rate(rate));
                let reason = format!("{part} is {rate} of them, so");
                self.line(
                    event,
                    &reason,
                    format!("{} ÷ {}", bracketed(&part), bracketed(&rate)),
                    part.value / rate.value,
                )
            }
            Rule::Tied(times, of) => {
                let (size, times) = (self.find(of), self.number(times));
                let reason = format!(
                    "the givens make it {times} times “{}”, so",
                    self.scenario.vocabulary().spelt(&of.event)
                );
                let expression = format!("{} × {}", bracketed(&times), bracketed(&size));
                self.line(event, &reason, expression, times.value * size.value)
            }
            Rule::Sum { route, plus, minus } => self.total(event, *route, plus, minus),
            Rule::EquallyLikely(ways, all) => {
                let (counted, of) = (show::whole(ways), show::whole(all));
                let reason = format!(
                    "that is {counted} of the {of} equally likely combinations{}",
                    self.combinations(event, *ways)
                );
                self.counted_out(event, &reason, *ways as u64, *all as u64)
            }
            Rule::InRatio { parts, own } => {
                let (ratio, all) = (
                    parts.iter().map(u64::to_string).collect::<Vec<_>>().join(":"),
                    parts.iter().sum(),
                );
                let reason = format!(
                    "the givens put the values in the ratio {ratio}, so it has {} of {all} parts",
                    parts[*own]
                );
                self.counted_out(event, &reason, parts[*own], all)
            }
            Rule::Mixture { overall, inside, outside } => {
                let [overall, inside, outside] = [overall, inside, outside].map(|it| self.rate(it));
                let setting = format!("{inside} of p, and {outside} of the rest, make {overall}");
                self.unmix(event, &setting, [overall, inside, outside])
            }
            Rule::Prior { posterior, inside, outside } => {
                let [posterior, inside, outside] =
                    [posterior, inside, outside].map(|it| self.rate(it));
                let setting = format!(
                    "the news comes from {inside} of p and {outside} of the rest, and the first must make up {posterior} of it"
                );
                let (top, rest) = (
                    &posterior.value * &outside.value,
                    (Ratio::ONE - &posterior.value) * &inside.value,
                );
                let [posterior, inside, outside] =
                    [posterior, inside, outside].map(|it| bracketed(&it));
                let expression = format!(
                    "{posterior} × {outside} ÷ ({posterior} × {outside} + (100% − {posterior}) × {inside})"
                );
                self.solve(event, &setting, expression, &(&top / (&top + rest)))
            }
            Rule::Equation { given, known, slope } => {
                let (given, known, all) = (
                    self.rate(given),
                    show::factor(known, self.digits),
                    show::factor(&(known + slope), self.digits),
                );
                let setting = format!(
                    "the given share is {all} among p and {known} among the rest, and is {given} overall"
                );
                self.unmix(event, &setting, [given, all, known])
            }
            Rule::Total(Some(branches)) => self.assert(
                event,
                &format!(
                    "multiply along each of the {} branches and add, which makes",
                    show::whole(branches)
                ),
            ),
            Rule::Total(None) | Rule::Solved if self.scenario.model().givens().is_drawn(event) => {
                self.assert(
                    event,
                    "multiply along each way that the draws can show this, and add, which makes",
                )
            }
            Rule::Total(None) | Rule::Solved => self.assert(
                event,
                "no chain of givens leads here, so solve them together as equations, which gives",
            ),
        };
        self.found.insert(event.clone(), size.clone());
        size
    }

    /// A short name has a case of its own, as `x` and `A` do.
    fn label(&self, event: &Event) -> String {
        if self.naming == GroupNaming::Phrases {
            return format!("Those {}", self.scenario.phrase(event));
        }
        let text = self.scenario.vocabulary().write_event(event);
        let word = text.split([' ', ',']).next().unwrap_or_default();
        if word.chars().count() > 1 && word.chars().all(|it| it.is_lowercase() || it == '-') {
            capitalized(&text)
        } else {
            text
        }
    }

    /// A result from printed figures. It is marked as rounded unless it is the group's true size.
    fn result(&self, event: &Event, value: &Ratio) -> ShownNumber {
        let shown = self.amount(value);
        let is_true = shown.is_exact() && shown.value == self.size(event);
        ShownNumber { relation: Exactness::exact_if(is_true), ..shown }
    }

    fn line(
        &mut self,
        event: &Event,
        reason: &str,
        expression: String,
        value: Ratio,
    ) -> ShownNumber {
        let result = self.result(event, &value);
        let (label, equation) = (self.label(event), self.equation(expression, result.clone()));
        self.say(format!(
            "{label}: {reason}{}{equation}.",
            if reason.is_empty() { "" } else { " " }
        ));
        result
    }

    fn assert(&mut self, event: &Event, reason: &str) -> ShownNumber {
        let size = self.amount(&self.size(event));
        self.say(format!("{}: {reason} {size}.", self.label(event)));
        size
    }

    /// A group's share, from an overall rate that mixes the rate inside it with the rate outside.
    fn unmix(
        &mut self,
        event: &Event,
        setting: &str,
        [overall, inside, outside]: [ShownNumber; 3],
    ) -> ShownNumber {
        let share = (&overall.value - &outside.value) / (&inside.value - &outside.value);
        let expression =
            format!("({0} − {2}) ÷ ({1} − {2})", overall.text, inside.text, outside.text);
        self.solve(event, setting, expression, &share)
    }

    fn solve(
        &mut self,
        event: &Event,
        setting: &str,
        expression: String,
        share: &Ratio,
    ) -> ShownNumber {
        let share = show::factor(share, self.digits);
        let equation = self.equation(expression, share.clone());
        self.say(format!(
            "{}: call its share p. Then {setting}, so p = {equation}.",
            self.label(event)
        ));
        self.portion(event, &share, false)
    }

    /// A share of everyone as a size, with a line for it if that takes any working.
    fn portion(&mut self, event: &Event, share: &ShownNumber, is_counted_out: bool) -> ShownNumber {
        let everyone = self.amount(&self.size(&Event::EVERYONE));
        let result = self.result(event, &(&share.value * &everyone.value));
        if self.is_counting()
            && show::small_terms(&share.value)
                .is_none_or(|(_, bottom)| Ratio::from(bottom) != everyone.value)
            && !is_counted_out
        {
            let clause =
                self.taking(format!("{} of {}", share.text, everyone.text), result.clone());
            self.say(format!("In the crowd, {clause}."));
        }
        result
    }

    fn taking(&mut self, expression: String, result: ShownNumber) -> String {
        let text = format!("{expression} is {result}");
        self.working.calculations.push(PrintedCalculation { expression, result });
        text
    }

    fn total(
        &mut self,
        event: &Event,
        route: SumReason,
        plus: &[Derivation],
        minus: &[Derivation],
    ) -> ShownNumber {
        let [plus, minus] =
            [plus, minus].map(|groups| groups.iter().map(|it| self.find(it)).collect::<Vec<_>>());
        let texts =
            |sizes: &[ShownNumber]| sizes.iter().map(|it| it.text.clone()).collect::<Vec<_>>();
        let total =
            |sizes: &[ShownNumber]| sizes.iter().fold(Ratio::ZERO, |sum, it| sum + &it.value);
        let (expression, value) = (
            [vec![texts(&plus).join(" + ")], texts(&minus)].concat().join(" − "),
            total(&plus) - total(&minus),
        );
        let reason = match route {
            // Two values of one draw merge into an event that has no words of its own.
            SumReason::Apart
                if plus.is_empty() && self.wanted != *event && event.any_term(&is_a_clash) =>
            {
                self.say("Two values of one thing cannot happen together, so that group is 0.");
                return self.amount(&Ratio::ZERO);
            }
            SumReason::Apart if plus.is_empty() => {
                return self.assert(event, "that cannot happen, so it is");
            }
            SumReason::Apart => {
                let result = self.result(event, &value);
                let equation = self.equation(expression, result.clone());
                // The group that the question divides by has been named already.
                self.say(if self.wanted == *event {
                    format!("Add up: {equation}.")
                } else {
                    format!("{}: add up, {equation}.", self.label(event))
                });
                return result;
            }
            SumReason::Rest => "take away the rest,",
            SumReason::Either => "adding counts each overlap again, so take it off:",
            SumReason::Both => {
                "adding the two counts this overlap twice, and their union counts it once, so"
            }
        };
        self.line(event, reason, expression, value)
    }
}

fn is_a_clash(term: &EventTerm) -> bool {
    matches!(term, EventTerm::Is(_, values) | EventTerm::Nth(_, _, values) if values.is_empty())
}
